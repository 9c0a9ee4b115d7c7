// Deleting items, and listing them. A deleted item's row stays as it is, with `deleted_at` set, until it is purged.
import { sql } from "kysely";
import { db } from "~db/store";
import { eachOf, isOneOf } from "~db/tables";
import { change } from "~/features/history/change.server";
import { kindsShownTo, type Actor } from "~/features/history/history";
import { historyIdOf, type ItemType } from "~/features/items/item";
import { changeOf, findItems } from "~/features/items/items.server";
import { releaseOldAddresses } from "~/features/redirects/old-addresses.server";
import { TRASH_DAYS } from "~/lib/constants";
import { DAY_MS } from "~/lib/input/days";
import { fold } from "~/lib/input/fold";
import { pageOf } from "~/lib/paging.server";
import { newId } from "~/lib/runtime/random.server";
import { detachAds } from "./campaign-ads.server";

const PAGE_SIZE = 20;

export const oldestKept = () => Date.now() - TRASH_DAYS * DAY_MS;

/** What the actor may see of the trash, and so bring back. */
export const selectTrash = (actor: Actor, reader = db) =>
  reader
    .selectFrom("trash")
    .where("deleted_at", ">", oldestKept())
    .where(isOneOf("kind", kindsShownTo(actor)));

/** Returns how many of the items were still there, and the id by which 'Geri al' finds them again. */
export const deleteItems = (actor: Actor, type: ItemType, ids: string[]) =>
  change(actor, async (transaction) => {
    const { writer, record } = transaction;
    const deletion = newId();
    const now = Date.now();
    const items = await findItems(type, ids, writer);
    const foundIds = items.map(({ id }) => id);
    await writer
      .updateTable(type.table)
      .set({ deleted_at: now })
      .where(isOneOf(type.idColumn, foundIds))
      .execute();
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

export async function idsInTrash(actor: Actor, term: string) {
  const wanted = fold(term);
  const rows = await selectTrash(actor).select(["item_id", "name"]).execute();
  return rows.filter(({ name }) => fold(name).includes(wanted)).map(({ item_id }) => item_id);
}

export const measureTrash = (actor: Actor) =>
  selectTrash(actor)
    .select([db.fn.countAll<number>().as("total"), db.fn.max("deleted_at").as("latest")])
    .executeTakeFirstOrThrow();

/** One page of matching items, the latest first. `together` counts the items in the trash from the same deletion. */
export async function listTrash(actor: Actor, term: string, page: number) {
  const ids = fold(term) ? await idsInTrash(actor, term) : undefined;
  const matching = selectTrash(actor)
    .select(["kind", "item_id as id", "name", "deletion", "deleted_at as deletedAt"])
    .where(ids ? isOneOf("item_id", ids) : sql<boolean>`true`)
    .orderBy("deleted_at", "desc")
    .orderBy("deletion")
    .orderBy("name");
  const rows = await pageOf(matching, { page, size: PAGE_SIZE });
  const deletions = rows.items.map(({ deletion }) => deletion);
  const sizes = await selectTrash(actor)
    .select(["deletion", db.fn.countAll<number>().as("size")])
    .where(isOneOf("deletion", deletions))
    .groupBy("deletion")
    .execute();
  const items = rows.items.map((row) => ({
    ...row,
    together: sizes.find(({ deletion }) => deletion === row.deletion)?.size ?? 1,
    daysLeft: Math.ceil((row.deletedAt - oldestKept()) / DAY_MS),
  }));
  return { ...rows, items };
}
