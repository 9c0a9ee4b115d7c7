// Deleting an item, and bringing it back. Its row stays as it is, with `deleted_at` set, until it is purged.
import { sql } from "kysely";
import { db } from "~db/connection";
import { eachOf, isOneOf, type Row } from "~db/tables";
import type { Writer } from "~db/write";
import { change, type Change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { historyIdOf, type ItemType } from "~/features/items/item";
import { changeOf, findItems } from "~/features/items/items.server";
import { reclaimOldAddresses, releaseOldAddresses } from "~/features/redirects/old-addresses.server";
import { TRASH_DAYS } from "~/lib/constants";
import { AppError } from "~/lib/http/errors";
import { DAY_MS } from "~/lib/input/days";
import { fold } from "~/lib/input/fold";
import { pageOf } from "~/lib/paging.server";
import { newId } from "~/lib/runtime/random.server";
import { detachAds, reattachAds } from "./campaign-ads.server";
import { KINDS, ownIdOf } from "./kinds.server";

/** Some items by their ids in the trash, or all that one deletion took. */
export type TrashChoice = { ids: string[] } | { deletion: string };

const PAGE_SIZE = 20;

export const oldestKept = () => Date.now() - TRASH_DAYS * DAY_MS;

export const selectTrash = (reader = db) => reader.selectFrom("trash").where("deleted_at", ">", oldestKept());

const setDeletedAt = (writer: Writer, { table, idColumn }: ItemType, ids: string[], instant: number | null) =>
  writer.updateTable(table).set({ deleted_at: instant }).where(isOneOf(idColumn, ids)).execute();

/** Returns how many of the items were still there, and the id by which 'Geri al' finds them again. */
export const deleteItems = (actor: Actor, type: ItemType, ids: string[]) =>
  change(actor, async (transaction) => {
    const { writer, record } = transaction;
    const deletion = newId();
    const now = Date.now();
    const items = await findItems(type, ids, writer);
    const foundIds = items.map(({ id }) => id);
    await setDeletedAt(writer, type, foundIds, now);
    await releaseOldAddresses(writer, type.kind, foundIds);
    const rows = [];
    for (const item of items) {
      record(changeOf(type, "deleted", item));
      const detached = type.kind === "campaign" ? await detachAds(transaction, item) : "[]";
      rows.push([historyIdOf(type, item.id), item.name, detached]);
    }
    await sql`insert into trash (kind, item_id, name, detached_ads, deletion, deleted_at)
      select ${type.kind}, value ->> 0, value ->> 1, value ->> 2, ${deletion}, ${now} from ${eachOf(rows)}`.execute(
      writer,
    );
    return { count: items.length, deletion };
  });

/** Throws, before it has written anything, if the item can't come back. */
async function recoverItem(transaction: Change, row: Row<"trash">) {
  const { writer, record } = transaction;
  const { type, check } = KINDS[row.kind];
  const item = { id: ownIdOf(row), name: row.name };
  await check?.(writer, item);
  await reclaimOldAddresses(writer, row.kind, item.id);
  await setDeletedAt(writer, type, [item.id], null);
  record(changeOf(type, "recovered", item));
  await reattachAds(transaction, item, row.detached_ads);
}

/** Brings back, as they were, those of the chosen items that can come back. The others stay, each with its cause. */
export const recoverItems = (actor: Actor, choice: TrashChoice) =>
  change(actor, async (transaction) => {
    const { writer } = transaction;
    const rows = await selectTrash(writer)
      .selectAll()
      .where("ids" in choice ? isOneOf("item_id", choice.ids) : sql<boolean>`deletion = ${choice.deletion}`)
      .orderBy("deleted_at", "desc")
      .execute();
    if (rows.length === 0)
      throw new AppError("notFound", "Artık çöp kutusunda değil: geri alınmış ya da kalıcı olarak silinmiş.");

    const recovered: Row<"trash">[] = [];
    const refused: { name: string; cause: string }[] = [];
    for (const kind of Object.keys(KINDS))
      for (const row of rows.filter((row) => row.kind === kind)) {
        try {
          await recoverItem(transaction, row);
          recovered.push(row);
        } catch (error) {
          if (!(error instanceof AppError)) throw error;
          refused.push({ name: row.name, cause: error.message });
        }
      }
    const keys = eachOf(recovered.map(({ kind, item_id }) => [kind, item_id]));
    await sql`delete from trash where (kind, item_id) in (select value ->> 0, value ->> 1 from ${keys})`.execute(
      writer,
    );
    return { recovered: recovered.map(({ kind, name }) => ({ kind, name })), refused };
  });

export async function idsInTrash(term: string) {
  const wanted = fold(term);
  const rows = await selectTrash().select(["item_id", "name"]).execute();
  return rows.filter(({ name }) => fold(name).includes(wanted)).map(({ item_id }) => item_id);
}

export const measureTrash = () =>
  selectTrash()
    .select([db.fn.countAll<number>().as("total"), db.fn.max("deleted_at").as("latest")])
    .executeTakeFirstOrThrow();

/** One page of those that match, the latest first. `together` is how many of its deletion are in the trash. */
export async function listTrash(term: string, page: number) {
  const ids = fold(term) ? await idsInTrash(term) : undefined;
  const matching = selectTrash()
    .select(["kind", "item_id as id", "name", "deletion", "deleted_at as deletedAt"])
    .where(ids ? isOneOf("item_id", ids) : sql<boolean>`true`)
    .orderBy("deleted_at", "desc")
    .orderBy("deletion")
    .orderBy("name");
  const rows = await pageOf(matching, { page, size: PAGE_SIZE });
  const sizes = await selectTrash()
    .select(["deletion", db.fn.countAll<number>().as("size")])
    .where(
      isOneOf(
        "deletion",
        rows.items.map(({ deletion }) => deletion),
      ),
    )
    .groupBy("deletion")
    .execute();
  const items = rows.items.map((row) => ({
    ...row,
    together: sizes.find(({ deletion }) => deletion === row.deletion)?.size ?? 1,
    daysLeft: Math.ceil((row.deletedAt - oldestKept()) / DAY_MS),
  }));
  return { ...rows, items };
}
