import { Icon, ICONS } from "~/ui/Icon";
import styles from "./Thumbnail.module.css";

/** An ad's picture beside its name. One that is missing or fails leaves the box and its icon. */
export function Thumbnail({ imageUrl, isLarge }: { imageUrl: string; isLarge?: boolean }) {
  return (
    <span className={`${styles.thumbnail} ${isLarge ? styles.large : ""}`}>
      {imageUrl && <img src={imageUrl} alt="" suppressHydrationWarning />}
      <Icon path={ICONS.picture} />
    </span>
  );
}
