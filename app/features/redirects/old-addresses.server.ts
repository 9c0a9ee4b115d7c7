// The addresses that our pages had on an earlier site.
import { sql } from "kysely";
import { db } from "~db/store";
import { eachOf, isOneOf, type Tables } from "~db/tables";
import type { Writer } from "~db/write";
import { fieldError } from "~/lib/http/errors";
import { FIXED_PAGES, pathOf, type FixedPage } from "~/lib/http/paths";
import { fold } from "~/lib/input/fold";
import { OLD_ADDRESSES_LABEL } from "./labels";

/** One of our public pages. */
export interface Target {
  kind: Tables["old_addresses"]["kind"];
  id: string;
}
export type NamedTarget = Target & { name: string };

export const pathOfTarget = ({ kind, id }: Target) =>
  kind === "fixed" ? pathOf(id as FixedPage) : pathOf(kind, id);

/** The page that would be at this path, whether or not it exists. */
export function targetAt(path: string): Target | undefined {
  const id = path.slice(path.lastIndexOf("/") + 1);
  return [
    ...(["game", "category", "page"] as const).map((kind) => ({ kind, id })),
    ...Object.keys(FIXED_PAGES).map((id) => ({ kind: "fixed" as const, id })),
  ].find((target) => pathOfTarget(target) === path);
}

/** An item's old addresses, one on each line. `idColumn` is the query's column that holds the item's id. */
export const oldAddressesOf = (kind: Target["kind"], idColumn: string) => sql<string | null>`(
  select group_concat(address, char(10) order by seq) from old_addresses
  where kind = ${sql.lit(kind)} and item_id = ${sql.ref(idColumn)})`;

/** The item's name, in a query with `kind` and `item_id`. It is null unless the item's state matches `isDeleted`. */
const nameIf = (isDeleted: boolean) => {
  const fits = sql`(deleted_at is not null) = ${sql.lit(Number(isDeleted))}`;
  return sql<string>`case kind
    when 'game' then (select title from games where id = item_id and ${fits})
    when 'category' then (select name from categories where slug = item_id and ${fits})
    when 'page' then (select title from pages where id = item_id and ${fits})
    else ${isDeleted ? null : JSON.stringify(FIXED_PAGES)} ->> item_id end`;
};

/** Adds each target's name. Deleted targets are dropped or, with `isDeleted`, are the only ones kept. */
export async function nameTargets(targets: Target[], { isDeleted = false } = {}, reader = db) {
  const { rows } = await sql<NamedTarget>`select kind, item_id as id, ${nameIf(isDeleted)} as name
    from (select value ->> 'kind' as kind, value ->> 'id' as item_id from ${eachOf(targets)})`.execute(
    reader,
  );
  return rows.filter(({ name }) => name);
}

/** The ids of the games or pages that were added under the same title as this one, whatever they are called now. */
export async function findNamesakes({ kind, id }: Target) {
  if (kind !== "game" && kind !== "page") return [];
  const table = sql.table(`${kind}s`);
  const { rows } = await sql<{ id: string }>`select id from ${table}
    where slug = (select slug from ${table} where id = ${id}) order by seq`.execute(db);
  return rows.map(({ id }) => id);
}

/** The old addresses that are in use, and where each leads. */
export const selectOldAddresses = (reader = db) =>
  reader
    .selectFrom("old_addresses")
    .select(["address", "kind", "item_id as id", nameIf(false).as("name")])
    // A literal, or SQLite can't use the partial index.
    .where("is_trashed", "=", sql.lit(0));

/** Includes the addresses of deleted items. Of two with the same key, the later in this list is the current one. */
export const loadEveryOldAddress = () =>
  db
    .selectFrom("old_addresses")
    .select(["key", "kind", "item_id as id"])
    .orderBy("is_trashed", "desc")
    .orderBy("seq")
    .execute();

/** Any kind of item can be asked about, although only some have old addresses. */
export type Holder = Record<"kind" | "id" | "name", string>;

/** What each of these addresses leads to now, by the folded address. */
export async function findHolders(addresses: string[], reader = db) {
  const targets = addresses.flatMap((address) => targetAt(address) ?? []);
  const own = await nameTargets(targets, {}, reader);
  const old = await selectOldAddresses(reader)
    .where(isOneOf("key", addresses.map(fold)))
    .execute();
  return new Map<string, NamedTarget>([
    ...own.map((page) => [pathOfTarget(page), page] as const),
    ...old.map((row) => [fold(row.address), row] as const),
  ]);
}

/** The refusal of an address that already leads to something other than `own`. */
export const takenAddressError = (address: string, holder: Holder | undefined, own: Omit<Holder, "name">) =>
  holder && (holder.kind !== own.kind || holder.id !== own.id)
    ? fieldError(
        "oldAddresses",
        `${OLD_ADDRESSES_LABEL}: ${address} zaten "${holder.name}" sayfasına gidiyor`,
        "conflict",
      )
    : undefined;

const isOfItems = (kind: string, ids: string[]) =>
  sql<boolean>`kind = ${kind} and ${isOneOf("item_id", ids)}`;

export const deleteOldAddresses = (writer: Writer, kind: string, ids: string[]) =>
  writer.deleteFrom("old_addresses").where(isOfItems(kind, ids)).execute();

/** Replaces the old addresses of each item, given by its id. The caller has settled any conflicts. */
export async function setOldAddresses(writer: Writer, kind: Target["kind"], lists: Map<string, string[]>) {
  await deleteOldAddresses(writer, kind, [...lists.keys()]);
  const rows = [...lists].flatMap(([id, addresses]) =>
    addresses.map((address) => [id, address, fold(address)]),
  );
  await sql`insert into old_addresses (kind, item_id, address, key)
    select ${kind}, value ->> 0, value ->> 1, value ->> 2 from ${eachOf(rows)}`.execute(writer);
}

/** Throws if one of the addresses leads to something other than `own`. `holders` come from `findHolders`. */
export function refuseTakenAddresses(
  holders: Map<string, Holder>,
  own: Omit<Holder, "name">,
  addresses: string[],
) {
  for (const address of addresses) {
    const error = takenAddressError(address, holders.get(fold(address)), own);
    if (error) throw error;
  }
}

/** Replaces one item's old addresses, if any are given. It throws if one of them leads elsewhere. */
export async function claimOldAddresses(writer: Writer, own: Target, addresses?: string[]) {
  if (!addresses) return;
  refuseTakenAddresses(await findHolders(addresses, writer), own, addresses);
  await setOldAddresses(writer, own.kind, new Map([[own.id, addresses]]));
}

/** Gives an item those of the addresses that lead nowhere yet, and returns them. */
export async function addFreeAddresses(writer: Writer, { kind, id }: Target, addresses: string[]) {
  const rows = eachOf(addresses.map((address) => [address, fold(address)]));
  const added = await sql<{
    address: string;
  }>`insert or ignore into old_addresses (kind, item_id, address, key)
    select ${kind}, ${id}, value ->> 0, value ->> 1 from ${rows} returning address`.execute(writer);
  return added.rows.map(({ address }) => address);
}

/** Another item may take the addresses of a deleted one. */
export const releaseOldAddresses = (writer: Writer, kind: string, ids: string[]) =>
  writer.updateTable("old_addresses").set({ is_trashed: 1 }).where(isOfItems(kind, ids)).execute();

/** The old addresses of these deleted items, by each item's id. */
export async function findReleasedAddresses(writer: Writer, kind: string, ids: string[]) {
  const rows = await writer.selectFrom("old_addresses").selectAll().where(isOfItems(kind, ids)).execute();
  const byItem = new Map(ids.map((id) => [id, [] as string[]]));
  for (const { item_id, address } of rows) byItem.get(item_id)?.push(address);
  return byItem;
}

/** For items that come back from the trash. The caller has checked that their addresses are free. */
export const reclaimOldAddresses = (writer: Writer, kind: string, ids: string[]) =>
  sql`update or ignore old_addresses set is_trashed = 0 where ${isOfItems(kind, ids)}`.execute(writer);
