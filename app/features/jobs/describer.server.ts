import * as z from "zod";
import { AiError, describeGame } from "~/features/ai/describe.server";
import { countMatching, readGamesQuery } from "~/features/games/admin/table.server";
import { serverState } from "~/features/state/state.server";
import { AI_PAUSE_MS, LOG_PREVIEW_CHARS } from "~/lib/constants";
import { formatNumber } from "~/lib/input/format";
import type { Job } from "./runner.server";

/** Trying the next game would fail in the same way. */
const LASTING_REASONS: AiError["reason"][] = [
  "wrongKey",
  "wrongModel",
  "forbidden",
  "badRequest",
  "noService",
  "onlyReasoning",
  "quota",
  "rateLimit",
];
/** A service that hangs or fails once may be back for the next game. After this many in a row, it isn't. */
const MAX_FAILURES_IN_A_ROW = 3;
const MAX_RATE_LIMIT_WAIT_S = 300;
/** Some services call a spent quota a rate limit, which no waiting ends. */
const MAX_RATE_LIMIT_TRIES = 20;

const gaveUp = serverState("aiGaveUp", z.object({ message: z.string(), needsOwner: z.boolean() }));

/** Why the last job gave up on the AI service. It is cleared when a later job writes descriptions. */
export const whyAiGaveUp = () => gaveUp.get();

export const countUndescribed = () =>
  countMatching({ ...readGamesQuery(new URLSearchParams()), only: "noDescription" });

/** Fetches descriptions for a job. It waits out rate limits, and gives up on a lasting fault. */
export class Describer {
  private lastFault?: AiError;
  hasGivenUp = false;
  private hasWritten = false;
  private failuresInARow = 0;

  /** Returns "" after a failure, which it logs, and undefined when the job is stopped. */
  async describe(title: string, job: Job) {
    for (let tries = 1; !job.isStopping; tries++) {
      job.step("Açıklama oluşturuluyor");
      try {
        const description = await describeGame({ gameName: title }, job.cancelled);
        this.failuresInARow = 0;
        this.hasWritten = true;
        job.log("info", `Açıklama: ${description.slice(0, LOG_PREVIEW_CHARS)}...`);
        return description;
      } catch (error) {
        if (!(error instanceof AiError)) throw error;
        if (job.cancelled.aborted) return undefined;
        if (error.reason !== "rateLimit" || tries === MAX_RATE_LIMIT_TRIES)
          return this.fail(error, title, job);
        const waitS = Math.min(error.retryAfterS ?? 2 ** tries, MAX_RATE_LIMIT_WAIT_S);
        job.step(`İstek sınırına ulaşıldı, ${waitS} saniye bekleniyor`);
        await job.pause(waitS * 1000);
      } finally {
        await job.pause(AI_PAUSE_MS);
      }
    }
  }

  /** Says above the log, and in 'Dikkat', that games were left without a description. */
  async finish(job: Job) {
    if (!this.hasGivenUp || !this.lastFault) return this.hasWritten ? gaveUp.clear() : undefined;
    const { message, reason } = this.lastFault;
    job.progress.lacksDescriptions = true;
    job.warn(
      `Yapay zekâ servisi durduğu için ${formatNumber(await countUndescribed())} oyunun açıklaması yok. ${message}.`,
    );
    await gaveUp.set({ message, needsOwner: LASTING_REASONS.includes(reason) && reason !== "rateLimit" });
  }

  private fail(error: AiError, title: string, job: Job) {
    // A refusal is about one game, and shows that the service works.
    this.failuresInARow = error.reason === "refusal" ? 0 : this.failuresInARow + 1;
    this.hasGivenUp = LASTING_REASONS.includes(error.reason) || this.failuresInARow >= MAX_FAILURES_IN_A_ROW;
    this.lastFault = error;
    const outlook = this.hasGivenUp ? " Kalan oyunlar için açıklama istenmeyecek." : "";
    job.fail(`${title}: açıklama oluşturulamadı, boş bırakıldı. ${error.message}.${outlook}`);
    return "";
  }
}
