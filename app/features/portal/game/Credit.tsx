import styles from "./GameDetails.module.css";

/** The licence of the catalogue's facts and themes asks for this wherever they are shown. */
export function Credit({ what }: { what: string }) {
  return (
    <p className={styles.small}>
      {what} <a href="https://i-gaming.tools/">iGaming Tools</a>’un{" "}
      <a href="https://doi.org/10.5281/zenodo.24331735">iGaming Slot Specs</a> (2026) verisinden seçilip
      uyarlanmıştır (<a href="https://creativecommons.org/licenses/by/4.0/deed.tr">CC BY 4.0</a>).
    </p>
  );
}
