import { useEffect } from "react";
import { Form, Link, useFetcher, useOutlet, useRevalidator } from "react-router";
import { timeOf } from "~/lib/input/days";
import { formatNumber } from "~/lib/input/format";
import { MESSAGES } from "~/lib/http/messages";
import { SCREENS, screenUrl } from "~/lib/http/screens";
import { Alert } from "~/ui/Alert";
import { Button, ButtonLink } from "~/ui/Button";
import { Note, StatCards } from "~/ui/Card";
import { CloseLink, Dialog, DialogFooter } from "~/ui/panel/Dialog";
import { useScreen } from "~/ui/panel/panel";
import { isUnderWay, JOB_TITLES, type JobProgress } from "./job";
import styles from "./JobDialog.module.css";

const REFRESH_WITHOUT_SCRIPT_S = 2;

const POLL_EVERY_MS = 500;

interface JobNews {
  job?: JobProgress;
  /** The latest request for news failed. */
  isStale?: boolean;
}

/** Follows a job to its end, and then has the dashboard read again. */
export function useJobNews(first: JobNews, isPaused = false) {
  const { revalidate } = useRevalidator();
  const { data: polled, load } = useFetcher<JobNews>();
  const { job, isStale } = polled ?? first;
  const newsUrl = useScreen("").dialogUrl("job");

  useEffect(() => {
    if (isPaused || (!isStale && !isUnderWay(job))) return;
    const timer = setTimeout(() => void load(newsUrl), POLL_EVERY_MS);
    return () => clearTimeout(timer);
  }, [polled, job, isStale, isPaused, load, newsUrl]);

  const hasJustEnded = polled !== undefined && !isStale && !isUnderWay(job);
  useEffect(() => {
    if (hasJustEnded) void revalidate();
  }, [hasJustEnded, revalidate]);

  return { job: isStale ? (job ?? first.job) : job, isStale };
}

const counterOf = ({ done, total, percent }: JobProgress) =>
  percent !== undefined ? `%${percent}` : `${formatNumber(done)} / ${formatNumber(total)}`;

/** Leads from the dashboard back to a job that is under way. */
export function JobLink({ job: first }: { job: JobProgress & { at: number } }) {
  const { dialogUrl } = useScreen("");
  // Not under a dialog: a poll that finds the session ended would take the dialog, and what is typed in it, away.
  const { job } = useJobNews({ job: first }, useOutlet() !== null);
  if (!job || !isUnderWay(job)) return null;
  return (
    <Link to={dialogUrl("job")} className={styles.link} preventScrollReset>
      <span>
        <span className="without-script">Saat {timeOf(first.at)} itibarıyla </span>
        {JOB_TITLES[job.kind]} sürüyor: {counterOf(job)}
      </span>{" "}
      <u>İlerlemeyi göster</u>
    </Link>
  );
}

const COUNTERS: Partial<Record<JobProgress["kind"], [string, string, string]>> = {
  checkLinks: ["Sağlam", "Belirsiz", "Bozuk"],
  copyPictures: ["Kopyalanan", "Atlanan", "Alınamayan"],
};

function Progress({ job }: { job: JobProgress }) {
  const isCounted = job.percent === undefined;
  const percent = job.percent ?? (job.total ? Math.floor((job.done / job.total) * 100) : 100);
  const [succeeded, skipped, failed] = COUNTERS[job.kind] ?? ["Eklenen", "Atlanan", "Hata"];
  return (
    <>
      {job.warning && (
        <Alert tone="warning">
          {job.warning}{" "}
          {job.lacksDescriptions && (
            <span>
              Sorunu giderince <Link to={`${SCREENS.games.path}/describe`}>{JOB_TITLES.describe}</Link> ile
              tamamlayın.
            </span>
          )}
        </Alert>
      )}
      <div className={styles.progress} hidden={!isCounted && Boolean(job.warning)}>
        <strong>%{percent}</strong>
        <span>{isCounted && counterOf(job)}</span>
        <progress max={100} value={percent} aria-label="İlerleme" />
        <p role={isUnderWay(job) ? undefined : "status"}>
          {[job.currentGame, job.currentStep].filter(Boolean).join(": ")}
        </p>
      </div>
      <div
        className={styles.log}
        role="log"
        aria-label="İşlem günlüğü"
        aria-live="off"
        tabIndex={0}
        hidden={!isCounted}
      >
        <ol>
          {job.log.map(({ number, type, message }) => (
            <li key={number} data-type={type}>
              {message}
            </li>
          ))}
        </ol>
      </div>
      <div className={styles.counters} hidden={!isCounted}>
        <StatCards
          stats={[
            { label: succeeded, value: formatNumber(job.succeeded) },
            { label: skipped, value: formatNumber(job.skipped) },
            { label: failed, value: formatNumber(job.failed) },
          ]}
        />
      </div>
    </>
  );
}

export function JobDialog({ job, isStale, error }: JobNews & { error?: string }) {
  const isStopping = job?.state === "stopping";
  return (
    <Dialog title={job ? JOB_TITLES[job.kind] : "Toplu İşlem"}>
      <Alert>{error}</Alert>
      <Alert tone="warning">{isStale && `${MESSAGES.noAnswer}. Yeniden deneniyor...`}</Alert>
      {job && <Progress job={job} />}
      {!job && !isStale && (
        <p>
          Süren bir işlem yok. Sunucu yeniden başladıysa yapılanlar duruyor; işlemi tekrar başlatırsanız
          kalanlar tamamlanır.
        </p>
      )}
      {isUnderWay(job) && (
        <>
          <Note>Pencereyi ya da sekmeyi kapatabilirsiniz; işlem sunucuda sürer.</Note>
          <noscript>
            <meta httpEquiv="refresh" content={String(REFRESH_WITHOUT_SCRIPT_S)} />
          </noscript>
        </>
      )}
      <DialogFooter>
        {isUnderWay(job) && (
          <Form method="post" preventScrollReset replace>
            <Button busy={isStopping}>{isStopping ? "Durduruluyor..." : "Durdur"}</Button>
          </Form>
        )}
        {job?.kind === "checkLinks" && !isUnderWay(job) && job.failed > 0 && !job.warning && (
          <ButtonLink to={screenUrl("games", { only: "broken" })}>Bozuk Oyunlar</ButtonLink>
        )}
        {job?.kind === "checkLinks" && !isUnderWay(job) && job.skipped > 0 && (
          <ButtonLink to={screenUrl("games", { only: "doubtful" })}>Belirsizler</ButtonLink>
        )}
        <CloseLink />
      </DialogFooter>
    </Dialog>
  );
}
