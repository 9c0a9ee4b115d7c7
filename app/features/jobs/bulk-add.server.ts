import { hasAiService } from "~/features/ai/describe.server";
import { CATALOGUE, gameOfEntry, type CatalogueEntry } from "~/features/catalogue/catalogue.server";
import { GAME_MESSAGES } from "~/features/games/game";
import { findGameIdByTitle, insertGame, nextBatch } from "~/features/games/games.server";
import { parseNewGame } from "~/features/games/schema.server";
import { change, onTask } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { AppError } from "~/lib/errors";
import { explain } from "~/lib/faults.server";
import { Describer } from "./describer.server";
import { startJob, type Job } from "./runner.server";

const ALREADY_THERE = "zaten var";

/** Adds each catalogue game that isn't there yet, so it is safe to run again at any time. */
export async function startBulkAdd(starter: Actor) {
  const actor = onTask(starter, "bulkAdd");
  const describer = hasAiService() ? new Describer() : undefined;
  let batch: number | undefined;

  async function addOne(entry: CatalogueEntry, job: Job) {
    if (await findGameIdByTitle(entry.title)) return job.skip(ALREADY_THERE);
    const description = describer && !describer.hasGivenUp ? await describer.describe(entry.title, job) : "";
    // Left for the next run, which would skip a game that was added without one.
    if (description === undefined) return;

    job.progress.currentStep = "Oyun ekleniyor";
    const game = parseNewGame({ ...gameOfEntry(entry), description });
    try {
      await change(actor, async (transaction) =>
        insertGame(transaction, game, (batch ??= await nextBatch(transaction.writer))),
      );
    } catch (error) {
      const { kind, message } = explain(error);
      // The operator added it while we were waiting for its description.
      if (kind === "conflict") return job.skip(ALREADY_THERE);
      throw new AppError(kind, `${GAME_MESSAGES.addFailed}. ${message}`);
    }
    job.progress.added++;
    job.say("success", `${entry.title} eklendi`);
  }

  const opening = [`Katalogdaki ${CATALOGUE.length} oyun sırayla ekleniyor`];
  if (!describer) opening.push("Yapay zekâ servisi ayarlanmadığı için oyunlar açıklamasız ekleniyor");
  startJob({ kind: "bulkAdd", items: CATALOGUE, opening, doOne: addOne });
}
