import { LogoMark } from "~/ui/LogoMark";
import { usePicture } from "~/ui/use-picture";
import type { Portal } from "../portal";
import styles from "./Logo.module.css";

/** The operator's logo, or our mark beside the site's name. Its size follows the font size. */
export function Logo({ site }: Pick<Portal, "site">) {
  const { state, imageProps } = usePicture(site.logoUrl);
  return (
    <span className={styles.logo}>
      {state === "failed" ? (
        <>
          <LogoMark />
          <span>{site.name}</span>
        </>
      ) : (
        <img alt={site.name} {...imageProps} />
      )}
    </span>
  );
}
