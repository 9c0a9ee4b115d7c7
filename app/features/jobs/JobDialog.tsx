import { Form, Link } from "react-router";
import { formatNumber } from "~/lib/format";
import { MESSAGES } from "~/lib/messages";
import { Alert } from "~/ui/Alert";
import { Button, ButtonLink } from "~/ui/Button";
import { Note, StatCards } from "~/ui/Card";
import { Dialog, DialogFooter } from "~/ui/Dialog";
import { PANEL_LABELS, useDashboardUrl } from "~/ui/panel/panel";
import { isUnderWay, JOB_TITLES, type JobProgress } from "./job";
import styles from "./JobDialog.module.css";

const REFRESH_WITHOUT_SCRIPT_S = 2;

type JobSummary = Pick<JobProgress, "kind" | "done" | "total">;

const counterOf = ({ done, total }: JobSummary) => `${formatNumber(done)} / ${formatNumber(total)}`;

/** Leads from the dashboard back to a job that is under way. */
export function JobLink({ job }: { job: JobSummary }) {
  const url = useDashboardUrl();
  return (
    <Link to={url("job")} className={styles.link} preventScrollReset>
      <span>
        {JOB_TITLES[job.kind]} sürüyor: {counterOf(job)}
      </span>{" "}
      <u>İlerlemeyi göster</u>
    </Link>
  );
}

function Progress({ job }: { job: JobProgress }) {
  const percent = job.total ? Math.floor((job.done / job.total) * 100) : 100;
  return (
    <>
      <div className={styles.progress}>
        <strong>%{percent}</strong>
        <span>{counterOf(job)}</span>
        <progress max={100} value={percent} aria-label="İlerleme" />
        <p role={isUnderWay(job) ? undefined : "status"}>
          {[job.currentGame, job.currentStep].filter(Boolean).join(": ")}
        </p>
      </div>
      <div className={styles.log} role="log" aria-label="İşlem günlüğü" aria-live="off" tabIndex={0}>
        <ol>
          {job.log.map(({ number, type, message }) => (
            <li key={number} data-type={type}>
              {message}
            </li>
          ))}
        </ol>
      </div>
      <div className={styles.counters}>
        <StatCards
          stats={[
            { label: "Eklenen", value: formatNumber(job.added) },
            { label: "Atlanan", value: formatNumber(job.skipped) },
            { label: "Hata", value: formatNumber(job.failed) },
          ]}
        />
      </div>
    </>
  );
}

interface JobDialogProps {
  job?: JobProgress;
  /** The latest request for news failed. */
  isStale: boolean;
  error?: string;
}

export function JobDialog({ job, isStale, error }: JobDialogProps) {
  const closeTo = useDashboardUrl()();
  const isStopping = job?.state === "stopping";
  return (
    <Dialog title={job ? JOB_TITLES[job.kind] : "Toplu İşlem"} closeTo={closeTo}>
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
        <ButtonLink to={closeTo} tone="primary">
          {PANEL_LABELS.close}
        </ButtonLink>
      </DialogFooter>
    </Dialog>
  );
}
