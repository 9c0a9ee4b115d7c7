import type { ComponentProps, CSSProperties } from "react";
import type { AdFormat } from "~/features/ads/ad";
import { AD_MESSAGES } from "~/features/ads/messages";
import styles from "./Ad.module.css";

interface AdBoxProps extends ComponentProps<"a"> {
  format: AdFormat;
  /** The picture whose blurred copy fills what the ad leaves of its box. A splash has none. */
  backdrop?: string;
  /** Width over height. A splash's box follows an upright picture. */
  shape?: number;
}

const CLASSES = { banner: styles.banner, grid: styles.square, splash: styles.inSplash };

/** An ad's picture with its label, on the portal and in the panel's preview. It counts nothing. */
export function AdBox({ format, backdrop, shape = 1, children, ...link }: AdBoxProps) {
  const style =
    format === "splash"
      ? { "--shape": shape < 1 ? shape : undefined }
      : { "--picture": backdrop && `url(${JSON.stringify(backdrop)})` };
  return (
    <a {...link} className={`${styles.link} ${CLASSES[format]}`} style={style as CSSProperties}>
      <span className={styles.label}>{AD_MESSAGES.label}</span>
      <span className={styles.picture}>{children}</span>
    </a>
  );
}
