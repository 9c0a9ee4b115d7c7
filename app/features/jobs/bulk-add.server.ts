import * as z from "zod";
import { db } from "~db/store";
import { hasAiService } from "~/features/ai/service.server";
import {
  addressesOf,
  CATALOGUE,
  gameOfEntry,
  NEWEST_FIRST,
  type CatalogueEntry,
} from "~/features/catalogue/catalogue.server";
import { providerAddressesOf } from "~/features/catalogue/hosts";
import { GAME_MESSAGES } from "~/features/games/messages";
import { selectGames } from "~/features/games/games.server";
import { loadKnownGames, type GameIndex } from "~/features/games/known.server";
import { listNewInCatalogue } from "~/features/games/new-in-catalogue.server";
import { parseNewGame } from "~/features/games/schema.server";
import { listStarters, moveToBatch } from "~/features/games/starters.server";
import { addGames, nextBatch } from "~/features/games/store.server";
import { change, onTask, type Change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { serverState } from "~/features/state/state.server";
import { AppError } from "~/lib/http/errors";
import { reportError } from "~/lib/runtime/faults.server";
import { invalidate } from "~/lib/runtime/cache.server";
import { Describer } from "./describer.server";
import { startJob, type Job } from "./runner.server";

const FEW_GAMES = 50;
const ALREADY_THERE = "zaten var";
/** The batch of a bulk add that hasn't reached its end, so that the next one goes on in the same place. */
const unfinishedBatch = serverState("bulkAddBatch", z.int());

/** Whether a game has the entry's title, cover or embed address. This also sees one that was added since the start. */
async function isAdded({ key, symbol }: CatalogueEntry, reader = db) {
  const spellings = [providerAddressesOf(symbol), addressesOf(symbol)];
  const covers = spellings.map(({ coverUrl }) => coverUrl);
  const embeds = spellings.map(({ iframeUrl }) => iframeUrl);
  const found = selectGames(reader)
    .select("id")
    .where((game) =>
      game.or([
        game("title_key", "=", key),
        game("cover_url", "in", covers),
        game("iframe_url", "in", embeds),
      ]),
    );
  return (await found.limit(1).execute()).length > 0;
}

async function batchOfBulkAdd({ writer }: Change) {
  const unfinished = await unfinishedBatch.get(writer);
  if (unfinished !== undefined) return unfinished;
  const batch = await nextBatch(writer);
  await unfinishedBatch.set(batch, writer);
  return batch;
}

interface BulkAdd {
  entries: CatalogueEntry[];
  /** The log's first line. */
  opening: string;
  /** The starter games that take their places among the entries. */
  starters?: Awaited<ReturnType<typeof listStarters>>;
  batchOf(transaction: Change): Promise<number>;
  onComplete?(): Promise<void>;
}

/** Adds each entry that isn't there yet, so it is safe to run again at any time. */
async function startAdding(startedBy: Actor, known: GameIndex<string>, plan: BulkAdd) {
  const { entries, starters = [], batchOf } = plan;
  const actor = onTask(startedBy, "bulkAdd");
  const describer = (await hasAiService()) ? new Describer() : undefined;

  async function addOne(entry: CatalogueEntry, job: Job) {
    const starter = starters.find((game) => game.entry === entry);
    if (starter) {
      await change(actor, async (transaction) =>
        moveToBatch(transaction, starter.id, await batchOf(transaction)),
      );
      invalidate(["visibleGames"]);
    }
    if (known.find(entry) || (await isAdded(entry))) return job.skip(ALREADY_THERE);
    const description = describer && !describer.hasGivenUp ? await describer.describe(entry.title, job) : "";
    // The job is stopping. The game isn't added, since the next run would then never describe it.
    if (description === undefined) return "left";

    job.progress.currentStep = "Oyun ekleniyor";
    const game = parseNewGame({ ...gameOfEntry(entry), description });
    const added = await change(actor, async (transaction) => {
      // Someone may have added it while we were waiting for its description.
      if (await isAdded(entry, transaction.writer)) return undefined;
      return addGames(transaction, [game], await batchOf(transaction));
    }).catch((error: unknown) => {
      const { kind, message } = reportError(error);
      throw new AppError(kind, `${GAME_MESSAGES.addFailed}. ${message}`);
    });
    if (!added) return job.skip(ALREADY_THERE);
    job.succeed(`${entry.title} eklendi`);
  }

  async function finish(job: Job) {
    await describer?.finish(job);
    if (job.progress.done === job.progress.total) await plan.onComplete?.();
  }

  const opening = [plan.opening];
  if (!describer) opening.push("Yapay zekâ servisi ayarlanmadığı için oyunlar açıklamasız ekleniyor");
  await startJob({ kind: "bulkAdd", items: entries, opening, doOne: addOne, finish });
}

/** Adds the whole catalogue. */
export async function startBulkAdd(actor: Actor) {
  const known = await loadKnownGames();
  // With few games left to add, moving the starters would only put them ahead of the games that are there.
  const addsMany = CATALOGUE.filter((entry) => !known.find(entry)).length > FEW_GAMES;
  await startAdding(actor, known, {
    entries: NEWEST_FIRST,
    opening: `Katalogdaki ${CATALOGUE.length} oyun sırayla ekleniyor`,
    starters: addsMany || (await unfinishedBatch.get()) !== undefined ? await listStarters() : [],
    batchOf: batchOfBulkAdd,
    onComplete: unfinishedBatch.clear,
  });
}

/** Adds the games that an upgrade has brought, at the top of the site's list. An unfinished bulk add keeps its place. */
export async function startAddingNewGames(actor: Actor) {
  const entries = await listNewInCatalogue();
  if (entries.length === 0) throw new AppError("conflict", "Eklenecek yeni oyun kalmadı");
  let batch: number | undefined;
  await startAdding(actor, await loadKnownGames(), {
    entries,
    opening: `Kataloğa yeni gelen ${entries.length} oyun ekleniyor`,
    batchOf: async ({ writer }) => (batch ??= await nextBatch(writer)),
  });
}
