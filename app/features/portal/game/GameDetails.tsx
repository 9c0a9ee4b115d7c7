import { Link } from "react-router";
import { Icon, ICONS } from "~/ui/Icon";
import { Chips } from "../grid/Chips";
import type { GamePage } from "../pages.server";
import { Credit } from "./Credit";
import styles from "./GameDetails.module.css";

export function GameDetails({ title, plays, description, chips }: GamePage["game"]) {
  return (
    <>
      <div className={styles.details}>
        <h1 translate="no">{title}</h1>
        <p className={styles.views}>
          <Icon path={ICONS.eye} size={17} />
          <span>{`${plays.toLocaleString("tr")} görüntülenme`}</span>
        </p>
      </div>
      <Chips chips={chips} />
      {description && (
        <section className={styles.howTo}>
          <h2>Nasıl Oynanır?</h2>
          <p>{description}</p>
        </section>
      )}
    </>
  );
}

/** Shown instead of the game's frame. */
export function ClosedNotice({ title }: { title: string }) {
  return (
    <p className={styles.closed}>
      <strong>Geçici olarak kapalı</strong>
      <span>{`${title} şu an açılmıyor. Bu arada benzer oyunları deneyebilirsiniz.`}</span>
    </p>
  );
}

export function FactsTable({ rows, hasRtp, isFromCatalogue }: GamePage["facts"]) {
  if (rows.length === 0) return isFromCatalogue && <Credit what="Kategoriler" />;
  return (
    <section className={styles.facts}>
      <h2>Oyun Bilgileri</h2>
      <table>
        <tbody>
          {rows.map(([label, value, path]) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              <td>{path ? <Link to={path}>{value}</Link> : value}</td>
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
