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

interface FactsTableProps {
  /** A label and a value for each that is known. */
  rows: string[][];
  hasRtp: boolean;
  isFromCatalogue: boolean;
}

export function FactsTable({ rows, hasRtp, isFromCatalogue }: FactsTableProps) {
  if (rows.length === 0) return isFromCatalogue && <Credit what="Kategoriler" />;
  return (
    <section className={styles.facts}>
      <h2>Oyun Bilgileri</h2>
      <table>
        <tbody>
          {rows.map(([label, value]) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              <td>{value}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {hasRtp && (
        <p className={styles.small}>
          RTP, uzun vadede bahislerin geri dönen payıdır: kalanı kaybedilir ve oran oyunun sürümüne göre
          değişir.
        </p>
      )}
      {isFromCatalogue && <Credit what="Bilgiler" />}
    </section>
  );
}
