import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { AppError } from "~/lib/http/errors";
import { reportError } from "~/lib/runtime/faults.server";
import { log } from "~/lib/runtime/log.server";
import { isUnderWay, JOB_TITLES, type JobProgress, type LogEntry } from "./job";

const MAX_LOG_ENTRIES = 200;

/** What a job's steps report to. */
export class Job {
  readonly progress: JobProgress;
  private readonly stopper = new AbortController();
  private readonly canceller = new AbortController();
  /** Ends a request that is in flight. */
  readonly cancelled = this.canceller.signal;
  private logged = 0;

  constructor(kind: JobProgress["kind"], total: number) {
    const counters = { done: 0, succeeded: 0, skipped: 0, failed: 0 };
    this.progress = { kind, state: "running", total, ...counters, currentGame: "", currentStep: "", log: [] };
  }

  get isStopping() {
    return this.stopper.signal.aborted;
  }

  /** A long log drops its oldest routine lines first: errors and the opening lines matter most. */
  say(type: LogEntry["type"], message: string) {
    const entries = this.progress.log;
    entries.push({ number: ++this.logged, type, message });
    if (entries.length <= MAX_LOG_ENTRIES) return;
    const routine = entries.findIndex((entry) => entry.type !== "error" && entry.number > 2);
    entries.splice(routine >= 0 && routine < entries.length - 20 ? routine : 2, 1);
  }

  /** Stands above the log, also after the job has ended. */
  warn(message: string) {
    this.progress.warning = message;
  }

  step(description: string) {
    this.progress.currentStep = description;
    this.say("step", `${this.progress.currentGame}: ${description}`);
  }

  skip(reason: string): undefined {
    this.progress.skipped++;
    this.say("info", `${this.progress.currentGame}: ${reason}, atlandı`);
  }

  /** Ends early when the job is stopped. */
  pause(ms: number) {
    return sleep(ms, undefined, { signal: this.stopper.signal }).catch(() => {});
  }

  /** After the current step or, `atOnce`, without it. */
  stop({ atOnce = false } = {}) {
    if (this.progress.state === "running") this.progress.state = "stopping";
    this.stopper.abort();
    if (atOnce) this.canceller.abort();
  }
}

interface JobPlan<Item> {
  kind: JobProgress["kind"];
  items: Item[];
  opening: string[];
  /** Counts the item as succeeded, skipped or failed, or says that a stop has left it for the next run. */
  doOne(item: Item, job: Job): Promise<"left" | undefined>;
  /** How many items may be under way together. */
  atATime?: number;
  /** After the last item, or a stop. */
  finish?(job: Job): Promise<void>;
}

let current: { job: Job; ended: Promise<void> } | undefined;

async function run<Item extends { title: string }>(job: Job, plan: JobPlan<Item>) {
  const { progress } = job;
  for (const line of plan.opening) job.say("info", line);
  const waiting = plan.items.values();
  async function work() {
    for (const item of waiting) {
      // Visitors' requests are answered between two steps.
      await nextTurn();
      if (job.isStopping) break;
      progress.currentGame = item.title;
      try {
        if ((await plan.doOne(item, job)) === "left") continue;
      } catch (error) {
        const { kind, message } = reportError(error);
        progress.failed++;
        job.say("error", `${item.title}: ${message}`);
        // A full disk would fail every game after this one, too.
        if (kind === "unavailable") job.stop();
      }
      progress.done++;
    }
  }
  await Promise.all(Array.from({ length: plan.atATime ?? 1 }, work));
  await plan.finish?.(job).catch((error: unknown) => job.warn(reportError(error).message));

  progress.state = progress.done < progress.total ? "stopped" : "finished";
  progress.currentGame = "";
  progress.currentStep = progress.state === "stopped" ? "İşlem durduruldu" : "İşlem tamamlandı";
  job.say("info", progress.currentStep);
  const { kind, state, succeeded, skipped, failed } = progress;
  log.info(
    { kind, state, [kind === "checkLinks" ? "sound" : "added"]: succeeded, skipped, failed },
    "job ended",
  );
}

/** One job runs at a time. Starting the one that is under way changes nothing. */
export async function startJob<Item extends { title: string }>(plan: JobPlan<Item>) {
  if (current?.job.isStopping) await current.ended;
  if (current && isUnderWay(current.job.progress)) {
    const { kind } = current.job.progress;
    if (kind === plan.kind) return;
    throw new AppError(
      "conflict",
      `"${JOB_TITLES[kind]}" işlemi sürüyor. Bitmesini bekleyin ya da durdurun.`,
    );
  }
  const job = new Job(plan.kind, plan.items.length);
  current = { job, ended: run(job, plan) };
  log.info({ kind: plan.kind }, "job started");
}

/** The job under way, or the last one since the server started. */
export const jobProgress = () => current && structuredClone(current.job.progress);

export const jobEnded = () => current?.ended;

/** Resolves when the job has ended. */
export async function stopJob(options?: { atOnce: boolean }) {
  current?.job.stop(options);
  await current?.ended;
}
