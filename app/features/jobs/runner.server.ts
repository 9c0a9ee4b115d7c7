import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { storeClosing } from "~db/store";
import { requireOwner } from "~/features/admins/admins.server";
import type { Actor } from "~/features/history/history";
import { AppError } from "~/lib/http/errors";
import { maySee } from "~/lib/http/screens";
import { reportError } from "~/lib/runtime/faults.server";
import { log } from "~/lib/runtime/log.server";
import { isOwnersJob, isUnderWay, JOB_TITLES, withoutAds, type JobProgress, type LogEntry } from "./job";

const MAX_LOG_ENTRIES = 200;

/** A running job's work reports its progress here, and learns here that it should stop. */
export class Job {
  readonly progress: JobProgress;
  private readonly stopper = new AbortController();
  private readonly canceller = new AbortController();
  /** Ends a request that is in flight. */
  readonly cancelled = this.canceller.signal;
  private logged = 0;

  constructor(kind: JobProgress["kind"], total: number) {
    this.progress = {
      kind,
      state: "running",
      total,
      done: 0,
      succeeded: 0,
      skipped: 0,
      failed: 0,
      subject: "",
      currentStep: "",
      log: [],
    };
  }

  get isStopping() {
    return this.stopper.signal.aborted;
  }

  /** A long log drops its oldest routine lines first: errors and the opening lines matter most. */
  log(type: LogEntry["type"], message: string, isAboutAds?: boolean) {
    const entries = this.progress.log;
    entries.push({ number: ++this.logged, type, message, isAboutAds });
    if (entries.length <= MAX_LOG_ENTRIES) return;
    const routine = entries.findIndex((entry) => entry.type !== "error" && entry.number > 2);
    entries.splice(routine >= 0 && routine < entries.length - 20 ? routine : 2, 1);
  }

  /** The warning is shown above the log, also after the job has ended. */
  warn(message: string) {
    this.progress.warning = message;
  }

  step(description: string) {
    this.progress.currentStep = description;
    this.log("step", `${this.progress.subject}: ${description}`);
  }

  succeed(message: string) {
    this.progress.succeeded++;
    this.log("success", message);
  }

  fail(message: string) {
    this.progress.failed++;
    this.log("error", message);
  }

  skip(reason: string): undefined {
    this.progress.skipped++;
    this.log("info", `${this.progress.subject}: ${reason}, atlandı`);
  }

  /** Ends early when the job is stopped. */
  pause(ms: number) {
    return sleep(ms, undefined, { signal: this.stopper.signal }).catch(() => {});
  }

  /** Stops after the current item. With `atOnce`, that item is cancelled too. */
  stop({ atOnce = false } = {}) {
    if (this.progress.state === "running") this.progress.state = "stopping";
    this.stopper.abort();
    if (atOnce) this.canceller.abort();
  }
}

/** A job that does the same to each of many items. */
interface ItemsPlan<Item> {
  kind: JobProgress["kind"];
  items: Item[];
  /** How many of the items are ads. `doOne` then counts each of them in the progress's `ads` too. */
  adCount?: number;
  /** The log's first lines. */
  opening: string[];
  /** Counts the item as succeeded, skipped or failed, or says that a stop has left it for the next run. */
  doOne(item: Item, job: Job): Promise<"left" | undefined>;
  /** How many items may be under way together. */
  atATime?: number;
  /** After the last item, or a stop. */
  finish?(job: Job): Promise<void>;
}

/** A job that is one piece of work, whose steps are known beforehand. */
interface StepsPlan {
  kind: JobProgress["kind"];
  subject: string;
  steps: string[];
  /**
   * Calls `onStep` when one of the steps begins, and again whenever it knows how far that step is. It returns a warning
   * if it has done only a part.
   */
  work(onStep: (step: string, percent?: number) => void, signal: AbortSignal): Promise<string | undefined>;
  /** The warning for when `work` has thrown, which it also does when it is cancelled. */
  describeFailure(error: unknown, wasCancelled: boolean): string;
}

async function runItems<Item extends { title: string }>(job: Job, plan: ItemsPlan<Item>) {
  const { progress } = job;
  if (plan.adCount) progress.ads = { total: plan.adCount, succeeded: 0, skipped: 0, failed: 0 };
  for (const line of plan.opening) job.log("info", line);
  const waiting = plan.items.values();
  async function work() {
    for (const item of waiting) {
      // Visitors' requests are answered between two items.
      await nextTurn();
      if (job.isStopping) break;
      progress.subject = item.title;
      try {
        if ((await plan.doOne(item, job)) === "left") continue;
      } catch (error) {
        const { kind, message } = reportError(error);
        job.fail(`${item.title}: ${message}`);
        // A full disk would fail every item after this one, too.
        if (kind === "unavailable") job.stop();
      }
      progress.done++;
    }
  }
  await Promise.all(Array.from({ length: plan.atATime ?? 1 }, work));
  await plan.finish?.(job).catch((error: unknown) => job.warn(reportError(error).message));
}

async function runSteps(job: Job, plan: StepsPlan) {
  const { progress } = job;
  progress.steps = plan.steps;
  progress.subject = plan.subject;
  function onStep(step: string, percent?: number) {
    progress.done = plan.steps.indexOf(step);
    progress.currentStep = step;
    progress.percent = percent;
  }
  try {
    const warning = await plan.work(onStep, job.cancelled);
    if (warning) job.warn(warning);
    else progress.done = progress.total;
  } catch (error) {
    job.warn(plan.describeFailure(error, job.cancelled.aborted));
  }
}

function end(job: Job) {
  const { progress } = job;
  progress.state = progress.done < progress.total ? "stopped" : "finished";
  progress.subject = "";
  progress.currentStep = progress.state === "stopped" ? "İşlem durduruldu" : "İşlem tamamlandı";
  job.log("info", progress.currentStep);
  const { kind, state, steps, succeeded, skipped, failed } = progress;
  log.info(steps ? { kind, state } : { kind, state, succeeded, skipped, failed }, "job ended");
}

// eslint-disable-next-line no-restricted-syntax -- A restore is a job itself, and no other runs beside it.
let current: { job: Job; ended: Promise<void> } | undefined;

const kindUnderWay = () => (isUnderWay(current?.job.progress) ? current?.job.progress.kind : undefined);

/** One job runs at a time. */
export function requireNoJob() {
  const kind = kindUnderWay();
  if (!kind) return;
  const advice = kind === "restore" ? "Bitmesini bekleyin." : "Bitmesini bekleyin ya da durdurun.";
  throw new AppError("conflict", `"${JOB_TITLES[kind]}" işlemi sürüyor. ${advice}`);
}

/** Starting a job on many items while the same one is under way changes nothing, since that does the same work. */
export async function startJob<Item extends { title: string }>(plan: ItemsPlan<Item> | StepsPlan) {
  if (current?.job.isStopping) await current.ended;
  if ("items" in plan && kindUnderWay() === plan.kind) return;
  requireNoJob();
  // The request may have outlasted a restore, and its items would be the replaced site's.
  storeClosing().throwIfAborted();
  const job = new Job(plan.kind, "steps" in plan ? plan.steps.length : plan.items.length);
  const running = "steps" in plan ? runSteps(job, plan) : runItems(job, plan);
  current = { job, ended: running.then(() => end(job)) };
  log.info({ kind: plan.kind }, "job started");
}

/** The job under way, or the last one since the server started. */
export const jobProgress = () => current && structuredClone(current.job.progress);

/** What the panel shows of it to this account. */
export function jobShownTo({ admin }: Actor) {
  const job = jobProgress();
  if (!job || !admin || maySee(admin.role, "campaigns")) return job;
  // A restore's subject says how many ads the backup has.
  return isOwnersJob(job) ? { ...job, subject: "" } : withoutAds(job);
}

export const jobEnded = () => current?.ended;

/** Stops the job at once, if it is one that the actor could have started. */
export async function cancelJob(actor: Actor) {
  if (kindUnderWay() && isOwnersJob(current?.job.progress)) requireOwner(actor);
  await stopJob({ atOnce: true });
}

/** Resolves when the job has ended. */
export async function stopJob(options?: { atOnce: boolean }) {
  current?.job.stop(options);
  await current?.ended;
}
