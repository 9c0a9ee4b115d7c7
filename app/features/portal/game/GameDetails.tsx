import { useState } from "react";
import { Icon, ICONS } from "~/ui/Icon";
import { Chips, type Chip } from "../grid/Chips";
import styles from "./GameDetails.module.css";

interface GameDetailsProps {
  title: string;
  plays: number;
  description: string;
  chips: Chip[];
}

/** Returns what to tell the visitor, if the phone's own share sheet hasn't. */
async function share(title: string) {
  const url = location.origin + location.pathname;
  try {
    await navigator.share({ title, url });
    return "";
  } catch (error) {
    if (error instanceof Error && error.name === "AbortError") return "";
  }
  try {
    await navigator.clipboard.writeText(url);
    return "Bağlantı kopyalandı";
  } catch {
    return url;
  }
}

export function GameDetails({ title, plays, description, chips }: GameDetailsProps) {
  const [shareNote, setShareNote] = useState("");

  return (
    <>
      <div className={styles.details}>
        <h1 translate="no">{title}</h1>
        <p className={styles.views}>
          <Icon path={ICONS.eye} size={17} />
          <span>{`${plays.toLocaleString("tr")} görüntülenme`}</span>
        </p>
        <button className="needs-script" onClick={() => void share(title).then(setShareNote)}>
          <Icon path={ICONS.share} size={18} />
          Paylaş
        </button>
        <p role="status" className={styles.note}>
          {shareNote}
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

/** Stands where the frame would. */
export function ClosedNotice({ title }: { title: string }) {
  return (
    <p className={styles.closed}>
      <strong>Geçici olarak kapalı</strong>
      <span>{`${title} şu an açılmıyor. Bu arada benzer oyunları deneyebilirsiniz.`}</span>
    </p>
  );
}
