import { useEffect, type PropsWithChildren } from "react";
import { Form, Link, useActionData, useFetcher, useOutlet, useRevalidator } from "react-router";
import { GAME_FILTERS } from "~/features/games/admin/game-form";
import { MESSAGES } from "~/lib/http/messages";
import { alertOf, type Refusal } from "~/lib/http/refusal";
import { SCREENS, screenUrl } from "~/lib/http/screens";
import { timeOf } from "~/lib/input/days";
import { formatNumber } from "~/lib/input/format";
import { Alert } from "~/ui/Alert";
import { Button, ButtonLink } from "~/ui/Button";
import { Note, StatCards } from "~/ui/Card";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { CloseLink, Dialog, DialogFooter } from "~/ui/panel/Dialog";
import { PANEL_LABELS, useMatchedScreen, useScreen } from "~/ui/panel/panel";
import { isOwnersJob, isUnderWay, JOB_TITLES, type JobProgress } from "./job";
import styles from "./JobDialog.module.css";

const REFRESH_WITHOUT_SCRIPT_S = 2;

const POLL_EVERY_MS = 500;

interface JobStatus {
  job?: JobProgress;
  /** The latest poll failed. */
  isStale?: boolean;
}

/** Polls a job until it ends, and then reloads the screen's data. */
export function useJobPolling(first: JobStatus, isPaused = false) {
  const { revalidate } = useRevalidator();
  const { data: polled, load } = useFetcher<JobStatus>();
  const { job, isStale } = polled ?? first;
  const statusUrl = useScreen("").dialogUrl("job");

  useEffect(() => {
    if (isPaused || (!isStale && !isUnderWay(job))) return;
    const timer = setTimeout(() => void load(statusUrl), POLL_EVERY_MS);
    return () => clearTimeout(timer);
  }, [polled, job, isStale, isPaused, load, statusUrl]);

  const hasJustEnded = polled !== undefined && !isStale && !isUnderWay(job);
  useEffect(() => {
    if (hasJustEnded) void revalidate();
  }, [hasJustEnded, revalidate]);

  return { job: isStale ? (job ?? first.job) : job, isStale };
}

const counterOf = ({ done, total }: JobProgress) => `${formatNumber(done)} / ${formatNumber(total)}`;

/** Leads from the dashboard back to a job that is under way. */
export function JobLink({ job: first }: { job: JobProgress & { at: number } }) {
  const { dialogUrl } = useScreen("");
  // Paused under a dialog: a poll that finds the session ended would close it, and lose what was typed.
  const { job } = useJobPolling({ job: first }, useOutlet() !== null);
  if (!job || !isUnderWay(job)) return null;
  return (
    <Link to={dialogUrl("job")} className={styles.link} preventScrollReset>
      <span>
        <span className="without-script">Saat {timeOf(first.at)} itibarıyla </span>
        {JOB_TITLES[job.kind]} sürüyor: {job.steps?.[job.done] ?? counterOf(job)}
      </span>{" "}
      <u>İlerlemeyi Göster</u>
    </Link>
  );
}

const COUNTERS: Partial<Record<JobProgress["kind"], [string, string, string]>> = {
  checkLinks: ["Sağlam", "Belirsiz", "Bozuk"],
  copyPictures: ["Kopyalanan", "Atlanan", "Alınamayan"],
};

function Warning({ job }: { job: JobProgress }) {
  return (
    <Alert tone="warning">
      {job.warning}{" "}
      {job.lacksDescriptions && (
        <span>
          Sorunu giderince <Link to={`${SCREENS.games.path}/describe`}>{JOB_TITLES.describe}</Link> ile
          tamamlayın.
        </span>
      )}
    </Alert>
  );
}

function StepsProgress({ job, steps }: { job: JobProgress; steps: string[] }) {
  // After a failure, the warning says how things stand.
  if (job.state === "stopped") return null;
  return (
    <>
      {isUnderWay(job) ? <strong>{job.subject}</strong> : <p role="status">{job.currentStep}</p>}
      <ol className={styles.steps} aria-label="İlerleme">
        {steps.map((step, index) => (
          <li key={step} aria-current={index === job.done ? "step" : undefined}>
            <span>{step}</span>{" "}
            <span className={styles.outcome}>
              {index < job.done && "Bitti"}
              {index === job.done && (job.percent === undefined ? "Sürüyor" : `%${job.percent}`)}
            </span>
          </li>
        ))}
      </ol>
    </>
  );
}

function ItemsProgress({ job }: { job: JobProgress }) {
  const percent = job.total ? Math.floor((job.done / job.total) * 100) : 100;
  const [succeeded, skipped, failed] = COUNTERS[job.kind] ?? ["Eklenen", "Atlanan", "Hata"];
  return (
    <>
      <div className={styles.progress}>
        <strong>%{percent}</strong>
        <span>{counterOf(job)}</span>
        <progress max={100} value={percent} aria-label="İlerleme" />
        <p role={isUnderWay(job) ? undefined : "status"}>
          {[job.subject, job.currentStep].filter(Boolean).join(": ")}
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
            { label: succeeded, value: formatNumber(job.succeeded) },
            { label: skipped, value: formatNumber(job.skipped) },
            { label: failed, value: formatNumber(job.failed) },
          ]}
        />
      </div>
    </>
  );
}

type StartJobProps = PropsWithChildren<{ kind: JobProgress["kind"]; question: string; canStart?: boolean }>;

export function StartJobDialog({ kind, canStart = true, ...content }: StartJobProps) {
  const submitLabel = canStart ? PANEL_LABELS.start : undefined;
  return (
    <ConfirmDialog
      title={JOB_TITLES[kind]}
      failure="İşlem başlatılamadı"
      submitLabel={submitLabel}
      {...content}
    />
  );
}

export function JobDialog({ job, isStale, isOwner }: JobStatus & { isOwner: boolean }) {
  const isStopping = job?.state === "stopping";
  const isOnBackups = useMatchedScreen().name === "backup";
  return (
    <Dialog title={job ? JOB_TITLES[job.kind] : "Toplu İşlem"}>
      <Alert>{alertOf("İşlem durdurulamadı", useActionData<Refusal>())}</Alert>
      <Alert tone="warning">{isStale && `${MESSAGES.noResponse}. Yeniden deneniyor...`}</Alert>
      {job?.warning && <Warning job={job} />}
      {job && (job.steps ? <StepsProgress job={job} steps={job.steps} /> : <ItemsProgress job={job} />)}
      {!job && !isStale && (
        <p>
          {isOnBackups
            ? "Süren bir işlem yok. Sunucu geri yükleme sırasında yeniden başladıysa yedek geri yüklenmedi; sitede hiçbir şey değişmedi."
            : "Süren bir işlem yok. Sunucu yeniden başladıysa yapılanlar duruyor; işlemi tekrar başlatırsanız kalanlar tamamlanır."}
        </p>
      )}
      {isUnderWay(job) && (
        <>
          <Note>Sayfayı kapatsanız da işlem sürer.</Note>
          <noscript>
            <meta httpEquiv="refresh" content={String(REFRESH_WITHOUT_SCRIPT_S)} />
          </noscript>
        </>
      )}
      <DialogFooter>
        {isUnderWay(job) && (isOwner || !isOwnersJob(job)) && (
          <Form method="post" preventScrollReset replace>
            <Button busy={isStopping}>{isStopping ? "Durduruluyor..." : "Durdur"}</Button>
          </Form>
        )}
        {job?.kind === "checkLinks" && !isUnderWay(job) && job.failed + job.skipped > 0 && (
          <ButtonLink to={screenUrl("games", { only: "broken" })}>{GAME_FILTERS.broken}</ButtonLink>
        )}
        <CloseLink />
      </DialogFooter>
    </Dialog>
  );
}
