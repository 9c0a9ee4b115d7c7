import { MOTIFS } from "./cover-art";

/** The drawings that each `Cover` refers to. Once on a page. */
export function CoverSymbols() {
  return (
    <svg className="visually-hidden" aria-hidden="true">
      {MOTIFS.map(({ shape, detail }, index) => (
        <symbol
          key={shape}
          id={`motif${index}`}
          viewBox="0 0 48 48"
          strokeWidth="2.5"
          strokeLinejoin="round"
          strokeLinecap="round"
        >
          <path d={shape} stroke="var(--ink)" fill="var(--ink)" />
          {detail && <path d={detail} stroke="currentColor" fill="none" />}
        </symbol>
      ))}
    </svg>
  );
}
