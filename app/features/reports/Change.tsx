import { formatChange, type Compared } from "./comparison";
import styles from "./Change.module.css";

/** How a figure has changed. `isBad` is for one that should fall. */
export function Change({ isBad = false, ...compared }: Compared<number | null> & { isBad?: boolean }) {
  const text = formatChange(compared);
  const hasRisen = (compared.now ?? 0) > (compared.before ?? 0);
  const tone = !text.includes("%") ? styles.same : hasRisen === isBad ? styles.worse : styles.better;
  return <span className={`${styles.change} ${tone}`}>{text}</span>;
}
