import { fold } from "~/lib/input/fold";
import { settings } from "~/lib/runtime/settings.server";
import type { Pays } from "./facts";
import table from "./games.tsv?raw";
import {
  PROVIDER_COVER_HOST,
  PROVIDER_GAME_HOST,
  providerAddressesOf,
  replaceHost,
  symbolInAddress,
} from "./hosts";
import { looseKeyOf } from "./titles";

export const onGameHost = (address: string) => replaceHost(address, PROVIDER_GAME_HOST, settings.GAME_HOST);

export const onCoverHost = (address: string) =>
  replaceHost(address, PROVIDER_COVER_HOST, settings.COVER_HOST);

export const PROVIDER_NAME = "Pragmatic Play";

const orNull = (cell = "") => (cell ? Number(cell) : null);

function parseEntry(line: string) {
  const [title = "", symbol = "", rtp, reels, rows, pays, ways, released, categories] = line.split("\t");
  return {
    title,
    key: fold(title),
    symbol,
    /** The facts that a game gets when it is added. */
    known: {
      provider: PROVIDER_NAME,
      rtp: orNull(rtp),
      reels: orNull(reels),
      rows: orNull(rows),
      ways: orNull(ways),
      pays: (pays || null) as Pays | null,
      released: released || null,
      categories: categories ? categories.split(",") : [],
    },
  };
}
export type CatalogueEntry = ReturnType<typeof parseEntry>;

/** The provider's demo games, A–Z. */
export const CATALOGUE = table.split(/\r?\n/).slice(1, -1).map(parseEntry);

/** The order of a bulk add. Games of the same month stay A–Z, and those without a date come last. */
export const NEWEST_FIRST = CATALOGUE.toSorted((a, b) =>
  (b.known.released ?? "").localeCompare(a.known.released ?? ""),
);

const byTitle = new Map(CATALOGUE.map((entry) => [looseKeyOf(entry.title), entry]));
const bySymbol = new Map(CATALOGUE.map((entry) => [entry.symbol, entry]));

/** A post's title may end in a year. The 1000 or 2500 of a sequel is none. */
export function findEntryByTitle(title: string) {
  const key = looseKeyOf(title);
  return byTitle.get(key) ?? byTitle.get(key.replace(/20[1-3]\d$/, ""));
}

export const findEntryBySymbol = (symbol: string) => bySymbol.get(symbol);

export const SYMBOL_PATTERN = /^[a-z0-9_]+$/;

/** The entry that a game stands for, even after a rename. */
export const findEntryOf = (title: string, iframeUrl: string) =>
  findEntryBySymbol(symbolInAddress(iframeUrl) ?? "") ?? findEntryByTitle(title);

export function addressesOf(symbol: string) {
  const { iframeUrl, coverUrl } = providerAddressesOf(symbol);
  return { iframeUrl: onGameHost(iframeUrl), coverUrl: onCoverHost(coverUrl) };
}

export const gameOfEntry = ({ title, symbol }: CatalogueEntry) => ({ title, ...addressesOf(symbol) });
