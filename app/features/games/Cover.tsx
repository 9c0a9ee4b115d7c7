import type { CSSProperties } from "react";
import { usePicture } from "~/ui/use-picture";
import { coverArt } from "./cover-art";
import styles from "./Cover.module.css";

/** A square that shows the first of `covers` that loads, over a placeholder drawn from the title. */
export function Cover({ title, covers, eager }: { title: string; covers: string[]; eager?: boolean }) {
  const { state, imageProps } = usePicture(covers);
  const { motif, hue } = coverArt(title);
  return (
    <span className={styles.cover} style={{ "--hue": hue } as CSSProperties}>
      {state !== "loaded" && (
        <svg aria-hidden="true">
          <use href={`#motif${motif}`} />
        </svg>
      )}
      {state !== "failed" && (
        <img
          key={imageProps.src}
          alt=""
          loading={eager ? undefined : "lazy"}
          decoding="async"
          {...imageProps}
        />
      )}
    </span>
  );
}
