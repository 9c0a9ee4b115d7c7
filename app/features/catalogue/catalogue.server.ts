import { fold } from "~/lib/fold";
import { settings } from "~/lib/settings.server";
import table from "./games.tsv?raw";
import { PROVIDER_COVER_HOST, PROVIDER_GAME_HOST, replaceHost } from "./hosts";

export const onGameHost = (address: string) => replaceHost(address, PROVIDER_GAME_HOST, settings.GAME_HOST);

export const onCoverHost = (address: string) =>
  replaceHost(address, PROVIDER_COVER_HOST, settings.COVER_HOST);

export interface CatalogueEntry {
  title: string;
  /** The folded title. */
  key: string;
  symbol: string;
}

/** The provider's demo games, A–Z. */
export const CATALOGUE: CatalogueEntry[] = table
  .trim()
  .split(/\r?\n/)
  .slice(1)
  .map((line) => {
    const [title = "", symbol = ""] = line.split("\t");
    return { title, key: fold(title), symbol };
  });

const byKey = new Map(CATALOGUE.map((entry) => [entry.key, entry]));
const bySymbol = new Map(CATALOGUE.map((entry) => [entry.symbol, entry]));

export const findEntryByTitle = (title: string) => byKey.get(fold(title));
export const findEntryBySymbol = (symbol: string) => bySymbol.get(symbol);

export const SYMBOL_PATTERN = /^[a-z0-9_]+$/;

/** On the provider's own hosts. Works for any of its symbols, in the catalogue or not. */
export function providerAddressesOf(symbol: string) {
  const website = encodeURIComponent(`https://${PROVIDER_GAME_HOST}`);
  return {
    iframeUrl: `https://${PROVIDER_GAME_HOST}/gs2c/openGame.do?gameSymbol=${symbol}&lang=TR&cur=TRY&jurisdiction=99&websiteUrl=${website}`,
    coverUrl: `https://${PROVIDER_COVER_HOST}/gs2c/common/lobby/v1/apps/slots-lobby-assets/${symbol}/${symbol}_200x200_NB.webp`,
  };
}

export function addressesOf(symbol: string) {
  const { iframeUrl, coverUrl } = providerAddressesOf(symbol);
  return { iframeUrl: onGameHost(iframeUrl), coverUrl: onCoverHost(coverUrl) };
}

export const gameOfEntry = ({ title, symbol }: CatalogueEntry) => ({ title, ...addressesOf(symbol) });
