import type { CSSProperties } from "react";
import { coverArt, MOTIFS } from "./cover-art";
import styles from "./Cover.module.css";

/** An HTML string, so that no page has to build these forty elements anew. */
const SYMBOLS = MOTIFS.map(
  ({ shape, detail }, index) =>
    `<symbol id="motif${index}" viewBox="0 0 48 48" stroke-width="2.5" stroke-linejoin="round" stroke-linecap="round">` +
    `<path d="${shape}" stroke="var(--ink)" fill="var(--ink)"/>` +
    `${detail && `<path d="${detail}" stroke="currentColor" fill="none"/>`}</symbol>`,
).join("");

/** The drawings that each `Cover` refers to. Render it once on a page. */
export function CoverSymbols() {
  return <svg className="visually-hidden" aria-hidden="true" dangerouslySetInnerHTML={{ __html: SYMBOLS }} />;
}

/**
 * A square that shows the first of two `covers` that loads, over a placeholder drawn from the title. It has no state,
 * because a grid has hundreds: early-events.inline.ts marks the picture, and moves it on to `data-next`.
 */
export function Cover({ title, covers, eager }: { title: string; covers: string[]; eager?: boolean }) {
  const [first, next] = covers.filter(Boolean);
  const { motif, hue } = coverArt(title);
  return (
    <span className={styles.cover} style={{ "--hue": hue } as CSSProperties}>
      {first && (
        <img
          key={first}
          alt=""
          loading={eager ? undefined : "lazy"}
          fetchPriority="low"
          decoding="async"
          src={first}
          data-next={next}
          suppressHydrationWarning
        />
      )}
      <svg aria-hidden="true">
        <use href={`#motif${motif}`} />
      </svg>
    </span>
  );
}
