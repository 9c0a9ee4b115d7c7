// The addresses that games and categories had on an earlier site.
import { unescape } from "node:querystring";
import { db } from "~db/connection";
import { fromLines } from "~db/tables";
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

const selectTargets = (reader: typeof db) => ({
  game: reader.selectFrom("games").select(["id", "title as name", "old_addresses"]),
  category: reader.selectFrom("categories").select(["slug as id", "name", "old_addresses"]),
});

/** Every old address, and where it leads. */
export async function loadOldAddresses(reader = db) {
  const { game, category } = selectTargets(reader);
  const rows = {
    game: await game.where("old_addresses", "<>", "").execute(),
    category: await category.where("old_addresses", "<>", "").execute(),
  };
  const targets = new Map<string, Target>();
  for (const kind of ["game", "category"] as const)
    for (const { id, name, old_addresses } of rows[kind])
      for (const address of fromLines(old_addresses)) targets.set(address, { kind, id, name });
  return targets;
}

/** The game or category whose own page this is. */
export async function findPageAt(address: string, reader = db): Promise<Target | undefined> {
  const id = address.slice(address.lastIndexOf("/") + 1);
  const kind = (["game", "category"] as const).find((kind) => pathOf(kind, id) === address);
  if (!kind) return undefined;
  const { game, category } = selectTargets(reader);
  const [row] = await (
    kind === "game" ? game.where("id", "=", id) : category.where("slug", "=", id)
  ).execute();
  return row && { kind, id, name: row.name };
}

/** Throws if one of them already leads to something other than `own`. */
export async function refuseTakenAddresses(
  addresses: string[] = [],
  own: { kind: Target["kind"]; id?: string },
  reader = db,
  known?: Map<string, Target>,
) {
  if (addresses.length === 0) return;
  const targets = known ?? (await loadOldAddresses(reader));
  for (const address of addresses) {
    const holder = targets.get(address) ?? (await findPageAt(address, reader));
    if (holder && (holder.kind !== own.kind || holder.id !== own.id))
      throw fieldError(
        "oldAddresses",
        `${LABEL}: ${address} zaten "${holder.name}" sayfasına gidiyor`,
        "conflict",
      );
  }
}
