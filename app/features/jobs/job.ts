export interface LogEntry {
  /** Counts up through the job, also when old entries are dropped. */
  number: number;
  type: "info" | "step" | "success" | "error";
  message: string;
  isAboutAds?: boolean;
}

export const CAN_SWITCH_OFF = "Eski siteyi artık kapatabilirsiniz";

export const JOB_TITLES = {
  bulkAdd: "Toplu Oyun Ekle",
  describe: "Eksik Açıklamaları Yaz",
  checkLinks: "Adresleri Denetle",
  copyPictures: "Resimleri Kopyala",
  restore: "Yedeği Geri Yükle",
};

export interface JobProgress {
  kind: keyof typeof JOB_TITLES;
  state: "running" | "stopping" | "stopped" | "finished";
  /** The number of items, or of `steps`. */
  total: number;
  done: number;
  /** For a job that is one piece of work: the names of its steps, of which the first `done` have ended. */
  steps?: string[];
  /** How far the current step is, where that can be measured. */
  percent?: number;
  /** The name of what is being worked on, such as a game, an ad or a backup. */
  subject: string;
  currentStep: string;
  /** What became of the items. Each kind of job has its own labels for these. */
  succeeded: number;
  skipped: number;
  failed: number;
  /** How much of each of those numbers is ads. */
  ads?: Record<"total" | "succeeded" | "skipped" | "failed", number>;
  log: LogEntry[];
  warning?: string;
  /** The AI service gave up. */
  lacksDescriptions?: boolean;
}

export const isUnderWay = (job?: Pick<JobProgress, "state">) =>
  job?.state === "running" || job?.state === "stopping";

/** The job as if it had no ads among its items. */
export function withoutAds({ ads, ...job }: JobProgress): JobProgress {
  if (!ads) return job;
  return {
    ...job,
    total: job.total - ads.total,
    done: Math.max(0, job.done - ads.succeeded - ads.skipped - ads.failed),
    succeeded: job.succeeded - ads.succeeded,
    skipped: job.skipped - ads.skipped,
    failed: job.failed - ads.failed,
    log: job.log.filter(({ isAboutAds }) => !isAboutAds),
  };
}

/** Only an owner can start or stop it. */
export const isOwnersJob = (job?: Pick<JobProgress, "kind">) => job?.kind === "restore";
