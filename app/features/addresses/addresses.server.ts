// 'Eski Adresler': the old addresses of every kind of page, in one list.
import { sql } from "kysely";
import * as z from "zod";
import { db } from "~db/store";
import { eachOf } from "~db/tables";
import type { Writer } from "~db/write";
import { findGameId, MAX_SUGGESTED, pathIn, suggestGames } from "~/features/games/admin/naming.server";
import { listCategories } from "~/features/games/categories/categories.server";
import { CATEGORY } from "~/features/games/categories/category";
import { GAME } from "~/features/games/game";
import { change, type ChangedItem } from "~/features/history/change.server";
import { KIND_LABELS, type Actor } from "~/features/history/history";
import { OLD_ADDRESSES_FIELD } from "~/features/items/fields";
import { historyIdOf } from "~/features/items/item";
import { schemaOf } from "~/features/items/schemas.server";
import { PAGE } from "~/features/pages/page";
import { selectPages } from "~/features/pages/pages.server";
import { OLD_ADDRESSES_LABEL } from "~/features/redirects/labels";
import {
  addFreeAddresses,
  findHolders,
  nameTargets,
  pathOfTarget,
  refuseTakenAddresses,
  selectOldAddresses,
  type NamedTarget,
  type Target,
} from "~/features/redirects/old-addresses.server";
import { MAX_OLD_ADDRESSES } from "~/features/redirects/spelling.server";
import { LIBRARY_PAGE_SIZE } from "~/lib/constants";
import { fieldError } from "~/lib/http/errors";
import { FIXED_PAGES } from "~/lib/http/paths";
import { fold } from "~/lib/input/fold";
import { validate } from "~/lib/input/validation.server";
import { pageOf } from "~/lib/paging.server";

const labelOf = ({ kind, name }: NamedTarget) =>
  kind === "category" || kind === "page" ? `${KIND_LABELS[kind]}: ${name}` : name;

const targetsBesideGames = async (): Promise<NamedTarget[]> => [
  ...Object.entries(FIXED_PAGES).map(([id, name]) => ({ kind: "fixed" as const, id, name })),
  ...(await listCategories()).map(({ slug, name }) => ({ kind: "category" as const, id: slug, name })),
  ...(await selectPages().select(["id", "title as name"]).execute()).map((page) => ({
    kind: "page" as const,
    ...page,
  })),
];

/** Matches addresses that contain the term, or whose page has it in its name. */
async function matches(wanted: string) {
  const others = (await targetsBesideGames()).filter(({ name }) => fold(name).includes(wanted));
  return sql<boolean>`(instr(key, ${wanted}) > 0
    or kind = 'game' and item_id in (select id from games where instr(title_key, ${wanted}) > 0)
    or (kind, item_id) in (select value ->> 'kind', value ->> 'id' from ${eachOf(others)}))`;
}

export async function addressesTable(term: string, page: number) {
  const wanted = fold(term);
  const matching = wanted ? selectOldAddresses().where(await matches(wanted)) : selectOldAddresses();
  const rows = await pageOf(matching.orderBy("key"), { page, size: LIBRARY_PAGE_SIZE });
  const items = rows.items.map((row) => ({
    address: row.address,
    path: pathOfTarget(row),
    name: labelOf(row),
  }));
  return { ...rows, items };
}

export const suggestTargets = async () => [
  ...new Set([
    ...(await targetsBesideGames()).slice(0, MAX_SUGGESTED).map(labelOf),
    ...(await suggestGames()),
  ]),
];

const noSuchTarget = () => fieldError("target", "Bu adla bir oyun, kategori ya da yazı yok");

/** A game, or else another page, by its name or address. */
async function findTarget(typed: string): Promise<Target> {
  const id = await findGameId(typed);
  if (id) return { kind: "game", id };
  const key = fold(typed);
  // Another site's home page isn't ours.
  const path = key.startsWith("http") && pathIn(key) === "/" ? "" : pathIn(key);
  const found = (await targetsBesideGames()).find(
    (target) => [target.name, labelOf(target)].map(fold).includes(key) || pathOfTarget(target) === path,
  );
  if (found) return found;
  throw key ? noSuchTarget() : fieldError("target", "Gideceği sayfayı yazın");
}

const TYPES = { game: GAME, category: CATEGORY, page: PAGE };

function addressChangeOf({ kind, id, name }: NamedTarget, to: object): ChangedItem {
  const item =
    kind === "fixed"
      ? { kind: "address" as const, id: "addresses" }
      : { kind, id: historyIdOf(TYPES[kind], id) };
  // The API's game and page include their old addresses.
  const own = kind === "game" || kind === "page" ? TYPES[kind].invalidates(id) : [];
  return { ...item, name, action: "changed", to, invalidates: ["oldAddresses", ...own] };
}

/** A fixed page gets the addresses that have no page of their own here, such as a blog's categories. */
const MAX_OF_FIXED_PAGE = 5000;

async function refuseTooMany(writer: Writer, { kind, id }: Target) {
  const max = kind === "fixed" ? MAX_OF_FIXED_PAGE : MAX_OLD_ADDRESSES;
  const { count } = await writer
    .selectFrom("old_addresses")
    .select(writer.fn.countAll<number>().as("count"))
    .where((row) => row.and({ kind, item_id: id }))
    .executeTakeFirstOrThrow();
  if (count > max) throw fieldError("oldAddresses", `${OLD_ADDRESSES_LABEL}: en fazla ${max} tane olabilir`);
}

const inputSchema = z.object({ oldAddresses: schemaOf(OLD_ADDRESSES_FIELD) });

/** Returns the path that the address now leads to. */
export async function addOldAddress(actor: Actor, typed: string, typedTarget: string) {
  const { oldAddresses } = validate(inputSchema, { oldAddresses: typed });
  if (oldAddresses.length === 0) throw fieldError("oldAddresses", "Eski adresi yazın");
  const found = await findTarget(typedTarget);
  await change(actor, async ({ writer, record }) => {
    const [target] = await nameTargets([found], {}, writer);
    if (!target) throw noSuchTarget();
    refuseTakenAddresses(await findHolders(oldAddresses, writer), target, oldAddresses);
    const addedAddresses = await addFreeAddresses(writer, target, oldAddresses);
    if (addedAddresses.length === 0) return;
    await refuseTooMany(writer, target);
    record(addressChangeOf(target, { addedAddresses }));
  });
  return pathOfTarget(found);
}

/** `address` must be spelled as it is stored. */
export const findOldAddress = (address: string, reader = db) =>
  selectOldAddresses(reader)
    .select("seq")
    .where("key", "in", [address, fold(address)])
    .where("address", "=", address)
    .executeTakeFirst();

export const removeOldAddress = (actor: Actor, address: string) =>
  change(actor, async ({ writer, record }) => {
    const row = await findOldAddress(address, writer);
    if (!row) return;
    await writer.deleteFrom("old_addresses").where("seq", "=", row.seq).execute();
    record(addressChangeOf(row, { removedAddresses: [address] }));
  });
