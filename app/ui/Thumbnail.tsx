import { Icon, ICONS } from "./Icon";
import styles from "./Thumbnail.module.css";

/** A picture beside its name. One that is missing or fails leaves the box and its icon. */
export function Thumbnail({ imageUrl, isLarge }: { imageUrl: string; isLarge?: boolean }) {
  return (
    <span className={`${styles.thumbnail} ${isLarge ? styles.large : ""}`}>
      {imageUrl && <img src={imageUrl} alt="" loading="lazy" suppressHydrationWarning />}
      <Icon path={ICONS.picture} />
    </span>
  );
}
