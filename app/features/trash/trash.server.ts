import { sql } from "kysely";
import { db } from "~db/connection";
import { eachOf, isOneOf, type Tables } from "~db/tables";
import { write, type Writer } from "~db/write";
import { requireOwner } from "~/features/admins/admins.server";
import { change, type Change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { TRASH_DAYS } from "~/lib/constants";
import { DAY_MS } from "~/lib/input/days";
import { AppError } from "~/lib/http/errors";
import { fold } from "~/lib/input/fold";
import { newId } from "~/lib/runtime/random.server";
import { pageWithin } from "~/lib/http/search-params";

type Kind = Tables["trash"]["kind"];

interface Trashed<Row> {
  id: string;
  name: string;
  /** What its deletion took out of its row. */
  row: Row;
}

/** Some items by their ids, or all that one deletion took. */
export type TrashChoice = { ids: string[] } | { deletion: string };

const isChosen = (choice: TrashChoice) =>
  "ids" in choice ? isOneOf("item_id", choice.ids) : sql<boolean>`deletion = ${choice.deletion}`;

const PAGE_SIZE = 20;
const oldestKept = () => Date.now() - TRASH_DAYS * DAY_MS;
const selectTrash = (reader = db) => reader.selectFrom("trash").where("deleted_at", ">", oldestKept());

/** Returns how many there were, and the id by which 'Geri al' finds them again. */
export async function putInTrash(
  { writer }: Change,
  kind: Kind,
  items: { id: string; name: string; row?: object }[],
) {
  const [deletion, deleted_at] = [newId(), Date.now()];
  const rows = eachOf(items.map(({ id, name, row = {} }) => [id, name, row]));
  await sql`insert into trash (kind, item_id, name, row, deletion, deleted_at)
    select ${kind}, value ->> 0, value ->> 1, value -> 2, ${deletion}, ${deleted_at} from ${rows}`.execute(
    writer,
  );
  return { count: items.length, deletion };
}

export async function takeFromTrash<Row>(
  { writer }: Change,
  kind: Kind,
  choice: TrashChoice,
): Promise<Trashed<Row>[]> {
  const rows = await writer
    .deleteFrom("trash")
    .where("kind", "=", kind)
    .where(isChosen(choice))
    .where("deleted_at", ">", oldestKept())
    .returningAll()
    .execute();
  return rows.map(({ item_id, name, row }) => ({ id: item_id, name, row: JSON.parse(row) }));
}

/** A subquery. A deleted item that isn't among these is gone for good. */
export const idsInTrashOf = (kind: Kind) => sql<string>`(select item_id from trash where kind = ${kind})`;

/** The kinds of the chosen items that are still there. Throws if none is. */
export async function kindsInTrash(choice: TrashChoice) {
  const rows = await selectTrash().select("kind").distinct().where(isChosen(choice)).execute();
  if (rows.length === 0)
    throw new AppError("notFound", "Artık çöp kutusunda değil: geri alınmış ya da kalıcı olarak silinmiş.");
  return rows.map(({ kind }) => kind);
}

export async function idsInTrash(term: string) {
  const [wanted, rows] = [fold(term), await selectTrash().select(["item_id", "name"]).execute()];
  return rows.filter(({ name }) => fold(name).includes(wanted)).map(({ item_id }) => item_id);
}

export const measureTrash = () =>
  selectTrash()
    .select([db.fn.countAll<number>().as("total"), db.fn.max("deleted_at").as("latest")])
    .executeTakeFirstOrThrow();

/** One page of those that match, the latest first. `together` is how many of its deletion are in the trash. */
export async function listTrash(term: string, wantedPage: number) {
  const ids = fold(term) ? await idsInTrash(term) : undefined;
  const total = ids?.length ?? (await measureTrash()).total;
  const { offset, ...paging } = pageWithin(total, PAGE_SIZE, wantedPage);
  const rows = await selectTrash()
    .select(["kind", "item_id as id", "name", "deletion", "deleted_at as deletedAt"])
    .where(ids ? isOneOf("item_id", ids) : sql<boolean>`true`)
    .orderBy("deleted_at", "desc")
    .orderBy("deletion")
    .orderBy("name")
    .limit(PAGE_SIZE)
    .offset(offset)
    .execute();
  const sizes = await selectTrash()
    .select(["deletion", db.fn.countAll<number>().as("size")])
    .where(
      "deletion",
      "in",
      rows.map(({ deletion }) => deletion),
    )
    .groupBy("deletion")
    .execute();
  const items = rows.map((row) => ({
    ...row,
    together: sizes.find(({ deletion }) => deletion === row.deletion)?.size ?? 1,
    daysLeft: Math.ceil((row.deletedAt - oldestKept()) / DAY_MS),
  }));
  return { items, total, paging };
}

/** An advertiser's link that goes with its ad is revoked, so that no restore brings it back. */
async function purge(writer: Writer, upTo: number) {
  const rows = await writer.deleteFrom("trash").where("deleted_at", "<=", upTo).returningAll().execute();
  for (const { row } of rows) {
    const revoked: string | null | undefined = JSON.parse(row).share_token;
    if (revoked) await writer.insertInto("revocations").orIgnore().values({ revoked }).execute();
  }
  return rows;
}

/** Takes only what was there at `upTo`, which is what the owner saw. Returns how many items that was. */
export const emptyTrash = (actor: Actor, upTo: number) =>
  change(actor, async ({ writer, record }) => {
    requireOwner(actor);
    const rows = await purge(writer, upTo);
    for (const { kind, item_id, name } of rows)
      record({ kind, id: item_id, name, action: "purged", invalidates: [] });
    return rows.length;
  });

export const purgeOldTrash = () => write((writer) => purge(writer, oldestKept()));
