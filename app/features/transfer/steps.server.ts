// One transaction for a large import would keep every count waiting for seconds. So its later steps are first
// stored, which changes no game, and then carried out. After a crash or a full disk, the server finishes them.
import { hash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { db, kept } from "~db/store";
import type { Tables } from "~db/tables";
import {
  editCategory,
  insertCategory,
  parseNewCategory,
} from "~/features/games/categories/categories.server";
import type { CategoryFields } from "~/features/games/categories/category";
import type { GameFields } from "~/features/games/game";
import { findGamesBy } from "~/features/games/games.server";
import { addGames, editGames, nextBatch, type NewGame, type StoredGame } from "~/features/games/store.server";
import { change, onTask, type Change } from "~/features/history/change.server";
import { COMMAND, type Action, type Actor } from "~/features/history/history";
import type { Page, PageFields } from "~/features/pages/page";
import { addPage, editPage } from "~/features/pages/store.server";
import {
  addFreeAddresses,
  nameTargets,
  type NamedTarget,
  type Target,
} from "~/features/redirects/old-addresses.server";
import { addPicturePages } from "~/features/redirects/old-pictures.server";
import { AppError } from "~/lib/http/errors";
import { DAY_MS } from "~/lib/input/days";
import { fold } from "~/lib/input/fold";
import { invalidateAll } from "~/lib/runtime/cache.server";
import { reportError } from "~/lib/runtime/faults.server";
import type { NewCategory } from "./plan-categories.server";

/** With `isFound`, it is no longer missing. */
export type OldPicture = Pick<Tables["old_pictures"], "use" | "address"> & { isFound?: boolean };

export interface Step {
  categories: NewCategory[];
  additions: NewGame[];
  /** `planned` has a fingerprint of each value that the plan meant to replace. */
  changes: { id: string; fields: Partial<GameFields>; planned: Record<string, string> }[];
  /** The pictures that the step's games are to get, by each game's title. */
  pictures: (OldPicture & { title: string })[];
  /** A page with an `id` exists already. */
  pages: {
    id?: string;
    fields: Partial<Page>;
    createdAt?: number;
    addresses: string[];
    pictures: OldPicture[];
  }[];
  redirects: (NamedTarget & { addresses: string[] })[];
  categoryTexts: { slug: string; fields: Partial<CategoryFields>; pictures: OldPicture[] }[];
  picturePages: [address: string, pictureKey: string][];
  remembered: Tables["old_posts"][];
}

export const newStep = (): Step => ({
  categories: [],
  additions: [],
  changes: [],
  pictures: [],
  pages: [],
  redirects: [],
  categoryTexts: [],
  picturePages: [],
  remembered: [],
});

/** Far smaller than the values themselves, of which a plan can have 50,000 rows. */
export const fingerprintsOf = (game: StoredGame, names: string[]) =>
  Object.fromEntries(
    names.map((name) => [name, hash("sha1", JSON.stringify(Reflect.get(game, name)), "base64").slice(0, 8)]),
  );

/** The fields of a change that nobody has edited since it was planned. An edit that was made meanwhile stays. */
function untouchedFields(game: StoredGame, change?: Step["changes"][number]) {
  const { fields = {}, planned = {} } = change ?? {};
  const now = fingerprintsOf(game, Object.keys(planned));
  return Object.fromEntries(Object.entries(fields).filter(([name]) => planned[name] === now[name]));
}

/** Long enough for another process that waits for the database to get it. */
const PAUSE_MS = 25;

const acceptedImports = () => db.selectFrom("import_steps").select("import_id").where("is_last", "=", 1);

async function carryOut({ writer, record }: Change, work: string, batch: number) {
  // The caches are invalidated once, after the last step. Of a new item, history gets only the name.
  const quietly: Change = {
    writer,
    record: (item) => record({ ...item, to: item.action === "added" ? undefined : item.to, invalidates: [] }),
  };
  // A title or an old address that something else has taken since the plan is left out, and the rest goes on.
  const onConflict = () => {};
  // A step that an earlier release stored has fewer lists.
  const step: Step = { ...newStep(), ...JSON.parse(work) };
  const {
    categories,
    additions,
    changes,
    pictures,
    pages,
    redirects,
    categoryTexts,
    picturePages,
    remembered,
  } = step;
  for (const { slug, name } of categories) await insertCategory(quietly, slug, parseNewCategory({ name }));
  await addGames(quietly, additions, batch, onConflict);
  const byId = new Map(changes.map((change) => [change.id, change]));
  await editGames(quietly, [...byId.keys()], (game) => untouchedFields(game, byId.get(game._id)), {
    needsArticles: changes.some(({ fields }) => "article" in fields),
    onConflict,
  });

  function queuePicture(
    kind: Tables["old_pictures"]["kind"],
    item_id: string,
    { use, address, isFound }: OldPicture,
  ) {
    const row = { kind, item_id, use, address };
    return isFound
      ? writer
          .deleteFrom("old_pictures")
          .where((stored) => stored.and(row))
          .execute()
      : writer.insertInto("old_pictures").orIgnore().values(row).execute();
  }
  const keys = pictures.map(({ title }) => fold(title));
  const games = await findGamesBy("title_key", keys, writer);
  for (const picture of pictures) {
    const game = games.get(fold(picture.title));
    if (game) await queuePicture("game", game._id, picture);
  }
  // Whatever has been deleted since the plan is left out too.
  const exists = async (target: Target) => (await nameTargets([target], {}, writer)).length > 0;
  for (const page of pages) {
    const id = page.id ?? (await addPage(quietly, page.fields as PageFields, page.createdAt));
    if (!(await exists({ kind: "page", id }))) continue;
    if (page.id) await editPage(quietly, id, () => page.fields);
    await addFreeAddresses(writer, { kind: "page", id }, page.addresses);
    for (const picture of page.pictures) await queuePicture("page", id, picture);
  }
  for (const { slug, fields, pictures } of categoryTexts) {
    if (!(await exists({ kind: "category", id: slug }))) continue;
    await editCategory(quietly, slug, () => fields);
    for (const picture of pictures) await queuePicture("category", slug, picture);
  }
  await addPicturePages(writer, picturePages);
  if (remembered.length > 0) await writer.replaceInto("old_posts").values(remembered).execute();
  for (const { addresses, ...target } of redirects) {
    const addedAddresses = (await exists(target)) ? await addFreeAddresses(writer, target, addresses) : [];
    if (addedAddresses.length > 0)
      record({
        kind: "address",
        id: "addresses",
        name: target.name,
        action: "changed",
        to: { addedAddresses },
        invalidates: [],
      });
  }
}

/** The first step accepts the import: if it fails nothing has changed, and once it is done the rest will be. */
async function accept(actor: Actor, import_id: string, [first, ...rest]: Buffer[]) {
  if (!first) return;
  const { via, admin, task } = actor;
  const batch = await nextBatch();
  const common = { import_id, batch, is_last: 0, actor: JSON.stringify({ via, admin, task }) };
  for (const step of rest) {
    const row = { ...common, created_at: Date.now(), work: String(step) };
    await change(actor, ({ writer }) => writer.insertInto("import_steps").values(row).execute());
    await sleep(PAUSE_MS);
  }
  await change(actor, async (transaction) => {
    await carryOut(transaction, String(first), batch);
    const last = db
      .selectFrom("import_steps")
      .select(db.fn.max("seq").as("seq"))
      .where("import_id", "=", import_id);
    await transaction.writer
      .updateTable("import_steps")
      .set({ is_last: 1 })
      .where("seq", "=", last)
      .execute();
  });
}

const nextStep = () =>
  db
    .selectFrom("import_steps")
    .select(["seq", "import_id", "actor"])
    .where("import_id", "in", acceptedImports())
    .orderBy("seq")
    .executeTakeFirst();

/** Why an accepted import is waiting, while it is. */
export const importHold = kept((): { cause?: string } => ({}));

async function carryOutSteps() {
  try {
    for (let step; (step = await nextStep());) {
      const { seq, import_id } = step;
      await sleep(PAUSE_MS);
      await change(JSON.parse(step.actor), async (transaction) => {
        // Another process may have taken it meanwhile.
        const taken = await transaction.writer
          .deleteFrom("import_steps")
          .where((row) => row.and({ seq, import_id }))
          .returningAll()
          .execute();
        for (const { work, batch } of taken) await carryOut(transaction, work, batch);
      });
    }
    delete importHold().cause;
  } catch (error) {
    importHold().cause = reportError(error).message;
    throw error;
  } finally {
    invalidateAll();
  }
}

/** Each of `steps` is a `Step` as JSON. Stores all of them or none, and returns how many games that added and changed. */
export async function importSteps(importer: Actor, steps: Buffer[]) {
  const actor = onTask(importer, "import");
  await accept(actor, actor.task.id, steps);
  await carryOutSteps().catch((error: unknown) => Promise.reject(new UnfinishedImport(error)));
  const totals = await db
    .selectFrom("history_items")
    .select(["action", db.fn.countAll<number>().as("count")])
    .where("entry_id", "=", actor.task.id)
    .where("kind", "=", "game")
    .groupBy("action")
    .execute();
  const countOf = (wanted: Action) => totals.find(({ action }) => action === wanted)?.count ?? 0;
  return { added: countOf("added"), updated: countOf("changed") };
}

export class UnfinishedImport extends AppError {
  constructor(cause: unknown) {
    super(
      "unavailable",
      `Dosyanın bir kısmı aktarıldı; kalanı sorun giderilince kendiliğinden aktarılacak. ${reportError(cause).message}`,
    );
  }
}

/** Finishes the imports that were cut short. */
export async function finishImports() {
  if (await nextStep()) await carryOutSteps();
  else delete importHold().cause;
}

/** Deletes the steps of imports that were cut short before they were accepted. */
export async function purgeAbandonedImports() {
  await change(COMMAND, ({ writer }) =>
    writer
      .deleteFrom("import_steps")
      .where("import_id", "not in", acceptedImports())
      .where("created_at", "<", Date.now() - DAY_MS)
      .execute(),
  );
}
