// The addresses that games and categories had on an earlier site.
import { sql } from "kysely";
import { unescape } from "node:querystring";
import { db } from "~db/connection";
import { eachOf, isOneOf } from "~db/tables";
import type { Writer } from "~db/write";
import { MAX_ADDRESS_CHARS } from "~/lib/constants";
import { fieldError } from "~/lib/http/errors";
import { repairAddress } from "~/lib/input/pasted.server";
import { OLD_HOME_PARAMS, pathOf, PATTERNS } from "~/lib/http/paths";
import { anyText, listOf } from "~/lib/input/validation.server";
import { GAME_LABELS } from "./game";

const LABEL = GAME_LABELS.oldAddresses;
const MAX_OLD_ADDRESSES = 50;
/** What a link is tagged with, which says nothing of the page. */
const TAG = /^(utm_.*|fbclid|gclid)$/;
/** For reading a path as an address. */
export const ANY_SITE = "https://example.com";

const decoded = (text: string) =>
  unescape(text)
    .toLowerCase()
    .replace(/[\s%?#&=|\p{C}]/gu, encodeURIComponent);

/** The one spelling in which an address is stored and looked up: no host, no last slash, lower case, sorted. */
export function spell({ pathname, searchParams }: URL, isWanted = (name: string) => !TAG.test(name)) {
  const query = [...searchParams]
    .filter(([name]) => isWanted(name.toLowerCase()))
    .map((pair) => pair.map(decoded).join("="))
    .sort()
    .join("&");
  return `/${pathname.split("/").filter(Boolean).map(decoded).join("/")}${query && `?${query}`}`;
}

const regexOf = (patterns: string[]) =>
  new RegExp(
    `^/(${patterns.map((pattern) => pattern.replaceAll(".", "\\.").replace(/:\w+/, "[^/?]+")).join("|")})(\\?|$)`,
  );

/** An earlier site may well have had these too. A redirect there applies while we have no such page. */
const SHARED_WITH_OLD_SITES = [PATTERNS.game, PATTERNS.gameBySlug, PATTERNS.category];
const ITEM_PAGE = regexOf(SHARED_WITH_OLD_SITES);
const OWN_PAGE = regexOf([
  ...Object.values(PATTERNS).filter((pattern) => !SHARED_WITH_OLD_SITES.includes(pattern)),
  "(admin|api|assets|uploads|images)(/[^?]*)?",
]);

function whyNotOld(address: string) {
  const names = [...new URL(address, ANY_SITE).searchParams.keys()];
  if (!address.startsWith("/?")) return OWN_PAGE.test(address) && "bu sitenin kendi sayfalarından biri";
  const isKnown = names.every((name) => OLD_HOME_PARAMS.includes(name));
  return (
    !isKnown &&
    `yönlendirilemez. Ana sayfada yalnızca şu parametreler olabilir: ${OLD_HOME_PARAMS.join(", ")}`
  );
}

const oldAddress = anyText(LABEL, MAX_ADDRESS_CHARS).transform((typed, { addIssue }) => {
  const url = URL.parse(repairAddress(typed, false), ANY_SITE);
  const address =
    url?.protocol.startsWith("http") && spell(url, ITEM_PAGE.test(spell(url)) ? () => false : undefined);
  const cause = address
    ? whyNotOld(address)
    : "/eski-sayfa/ gibi bir yol ya da http ile başlayan bir adres olmalı";
  if (cause) addIssue(`${LABEL}: "${typed.trim()}" ${cause}`);
  return address || "";
});

/** A comma can be part of an address, so it separates two only before the start of another. */
const SEPARATOR = /[\n|]|[,; ] *(?=https?:\/\/)|(?:[,;] *| )(?=\/)/;

export const oldAddressesSchema = listOf(LABEL, SEPARATOR, oldAddress, MAX_OLD_ADDRESSES);

export interface Target {
  kind: "game" | "category";
  id: string;
  name: string;
}

/** An item's old addresses, one on each line. `idColumn` is the query's column that holds the item's id. */
export const oldAddressesOf = (kind: Target["kind"], idColumn: string) => sql<string | null>`(
  select group_concat(address, char(10) order by seq) from old_addresses
  where kind = ${sql.lit(kind)} and item_id = ${sql.ref(idColumn)})`;

const NAME = sql<string>`case kind
  when 'game' then (select title from games where id = item_id and deleted_at is null)
  else (select name from categories where slug = item_id and deleted_at is null) end`;

/** Every old address, or the given ones, and where each leads. */
export async function loadOldAddresses(only?: string[], reader = db) {
  const rows = await reader
    .selectFrom("old_addresses")
    .select(["address", "kind", "item_id as id", NAME.as("name")])
    // A literal, or SQLite can't use the partial index.
    .where("is_trashed", "=", sql.lit(0))
    .where(only ? isOneOf("address", only) : sql<boolean>`true`)
    .execute();
  return new Map<string, Target>(rows.map(({ address, ...target }) => [address, target]));
}

/** The games and categories whose own pages are at these addresses. */
export async function findOwnPages(addresses: string[], reader = db) {
  const pages = addresses.flatMap((address) => {
    const id = address.slice(address.lastIndexOf("/") + 1);
    const kind = (["game", "category"] as const).find((kind) => pathOf(kind, id) === address);
    return kind ? { kind, id } : [];
  });
  const { rows } = await sql<Target>`select kind, item_id as id, ${NAME} as name
    from (select value ->> 'kind' as kind, value ->> 'id' as item_id from ${eachOf(pages)})`.execute(reader);
  return new Map(rows.filter(({ name }) => name).map((page) => [pathOf(page.kind, page.id), page]));
}

/** What each of these addresses leads to now. */
export const findHolders = async (addresses: string[], reader = db) =>
  new Map([...(await findOwnPages(addresses, reader)), ...(await loadOldAddresses(addresses, reader))]);

/** The refusal of an address that already leads to something other than `own`. */
export const takenAddressError = (address: string, holder: Target | undefined, own: Omit<Target, "name">) =>
  holder && (holder.kind !== own.kind || holder.id !== own.id)
    ? fieldError("oldAddresses", `${LABEL}: ${address} zaten "${holder.name}" sayfasına gidiyor`, "conflict")
    : undefined;

/** Replaces the old addresses of each item, given by its id. */
export async function setOldAddresses(writer: Writer, kind: Target["kind"], lists: Map<string, string[]>) {
  const ofThese = isOneOf("item_id", [...lists.keys()]);
  await writer.deleteFrom("old_addresses").where("kind", "=", kind).where(ofThese).execute();
  await sql`insert into old_addresses (address, kind, item_id) select address.value, ${kind}, item.value ->> 0
    from ${eachOf([...lists])} as item, json_each(item.value -> 1) as address`.execute(writer);
}

/** The addresses of an item in the trash lead nowhere, and another item may take them. */
export const markOldAddresses = (
  writer: Writer,
  kind: Target["kind"],
  ids: string[],
  { isTrashed }: { isTrashed: boolean },
) =>
  writer
    .updateTable("old_addresses")
    .set({ is_trashed: Number(isTrashed) })
    .where("kind", "=", kind)
    .where(isOneOf("item_id", ids))
    .execute();
