import { useState } from "react";
import { useFetcher } from "react-router";
import { formatNumber } from "~/lib/format";
import type { Refusal } from "~/lib/refusal";
import { Icon, ICONS } from "~/ui/Icon";
import styles from "./GameDetails.module.css";

type ReportResult = Partial<Refusal> & { isReported?: boolean };

interface GameDetailsProps {
  title: string;
  plays: number;
  description: string;
  /** The answer to a report that was posted without JavaScript. */
  posted?: ReportResult;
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

export function GameDetails({ title, plays, description, posted }: GameDetailsProps) {
  const fetcher = useFetcher<ReportResult>();
  const report = fetcher.data ?? posted;
  const [shareNote, setShareNote] = useState("");

  return (
    <>
      <div className={styles.details} id="bilgi">
        <h1>{title}</h1>
        <p className={styles.views}>
          <Icon path={ICONS.eye} size={17} />
          {`${formatNumber(plays)} görüntülenme`}
        </p>
        <fetcher.Form
          method="post"
          action="#bilgi"
          className={styles.actions}
          onSubmit={() => setShareNote("")}
        >
          <button type="button" className="needs-script" onClick={() => void share(title).then(setShareNote)}>
            <Icon path={ICONS.share} size={18} />
            Paylaş
          </button>
          <button>
            <Icon path={ICONS.flag} size={18} />
            Oyun açılmıyor
          </button>
        </fetcher.Form>
        <p role="status" className={styles.note} data-failed={(!shareNote && report?.error) || undefined}>
          {shareNote ||
            report?.error ||
            (report?.isReported && "Teşekkürler, bildiriminiz site yöneticisine iletildi.")}
        </p>
      </div>
      {description && (
        <section className={styles.howTo}>
          <h2>Nasıl Oynanır?</h2>
          <p>{description}</p>
        </section>
      )}
    </>
  );
}
