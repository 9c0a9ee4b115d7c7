// One transaction for a large import would keep every count waiting for seconds. So its steps are first stored,
// which changes no game, and then carried out. After a crash or a full disk, whoever comes next carries on.
import { setTimeout as sleep } from "node:timers/promises";
import { db } from "~db/connection";
import { nextBatch } from "~/features/games/games.server";
import { changeManyGames, insertManyGames, type GameChange } from "~/features/games/many-games.server";
import type { GameFields } from "~/features/games/schema.server";
import { change, onTask, type Change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { COMMAND, type Action } from "~/features/history/history";
import { DAY_MS } from "~/lib/days";
import { AppError } from "~/lib/errors";
import { explain } from "~/lib/faults.server";
import { outdateAll } from "~/lib/freshness.server";

export interface Step {
  additions: GameFields[];
  changes: GameChange[];
}

/** Long enough for another process that waits for the database to get it. */
const PAUSE_MS = 25;

const acceptedImports = () => db.selectFrom("import_steps").select("import_id").where("is_last", "=", 1);

/** Each of `steps` is a `Step` as JSON. The import counts as done once this returns. */
async function storeSteps(actor: Actor, import_id: string, steps: Buffer[]) {
  const { via, admin, task } = actor;
  const common = { import_id, actor: JSON.stringify({ via, admin, task }), batch: await nextBatch() };
  for (const [index, step] of steps.entries()) {
    if (index > 0) await sleep(PAUSE_MS);
    const row = {
      ...common,
      is_last: Number(index === steps.length - 1),
      created_at: Date.now(),
      work: String(step),
    };
    await change(actor, ({ writer }) => writer.insertInto("import_steps").values(row).execute());
  }
}

const nextStep = () =>
  db
    .selectFrom("import_steps")
    .select(["seq", "import_id", "actor"])
    .where("import_id", "in", acceptedImports())
    .orderBy("seq")
    .executeTakeFirst();

async function carryOutSteps() {
  let step = await nextStep();
  if (!step) return;
  try {
    while (step) {
      const { seq, import_id } = step;
      await change(JSON.parse(step.actor), async ({ writer, record }) => {
        // Another process may have taken it meanwhile.
        const taken = await writer
          .deleteFrom("import_steps")
          .where((row) => row.and({ seq, import_id }))
          .returningAll()
          .execute();
        // Visitors get the new games all at once, and the shelf isn't loaded anew at each step.
        const quietly: Change = { writer, record: (item) => record({ ...item, outdates: [] }) };
        for (const { work, batch } of taken) {
          const { additions, changes }: Step = JSON.parse(work);
          await insertManyGames(quietly, additions, batch);
          await changeManyGames(quietly, changes);
        }
      });
      if ((step = await nextStep())) await sleep(PAUSE_MS);
    }
  } finally {
    outdateAll();
  }
}

/** Stores all of the steps or none of them. Returns how many games it added and changed. */
export async function importSteps(importer: Actor, steps: Buffer[]) {
  const actor = onTask(importer, "import");
  await storeSteps(actor, actor.task.id, steps);
  await carryOutSteps().catch((error: unknown) => {
    throw new UnfinishedImport(error);
  });
  const totals = await db
    .selectFrom("history_items")
    .select(["action", db.fn.countAll<number>().as("count")])
    .where("entry_id", "=", actor.task.id)
    .groupBy("action")
    .execute();
  const countOf = (wanted: Action) => totals.find(({ action }) => action === wanted)?.count ?? 0;
  return { added: countOf("added"), updated: countOf("changed") };
}

export class UnfinishedImport extends AppError {
  constructor(cause: unknown) {
    super(
      "unavailable",
      `${explain(cause).message} Dosya alındı: kalan satırlar, sorun giderilince kendiliğinden eklenir.`,
    );
  }
}

/** Finishes the imports that were cut short, and drops those that were cut short before they were accepted. */
export async function finishImports() {
  await carryOutSteps();
  await change(COMMAND, ({ writer }) =>
    writer
      .deleteFrom("import_steps")
      .where("import_id", "not in", acceptedImports())
      .where("created_at", "<", Date.now() - DAY_MS)
      .execute(),
  );
}
