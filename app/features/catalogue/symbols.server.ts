// Finds the provider's codes in what other programs wrote.
import { findEntryBySymbol } from "./catalogue.server";
import { capturesOf, coverSymbolsIn, launchedSymbolsIn, matchesOf } from "./symbols";

/** A whole value, as in `game="vs20nar"`. */
const VALUE = /(?<=^|["'=])(vs\w+)(?=["'\]]|$)/gi;
/** A cover's name goes on after the code, as in vs20nar_200x200. */
const WORD = /(?<=^|[^a-z\d]|%[\da-f]{2})([vc]s[a-z\d]+)(_[a-z\d]+)?/gi;

/** Also true of a game that is newer than the catalogue. */
export const isProvidersSymbol = (symbol: string) =>
  /^vs(\d+|ways\d*)[a-z]\w*$/.test(symbol) || findEntryBySymbol(symbol) !== undefined;

function catalogueSymbolsIn(text: string) {
  return matchesOf(text, WORD).flatMap(
    ([whole, start = ""]) =>
      (findEntryBySymbol(whole.toLowerCase()) ?? findEntryBySymbol(start.toLowerCase()))?.symbol ?? [],
  );
}

/** The surest first. A code that the catalogue lacks counts only in the provider's addresses, or as a whole value. */
const FINDERS = [
  launchedSymbolsIn,
  coverSymbolsIn,
  (text: string) => capturesOf(text, VALUE).filter(isProvidersSymbol),
  catalogueSymbolsIn,
];

/** Every code in the text. */
export const symbolsIn = (text: string) => [...new Set(FINDERS.flatMap((find) => find(text)))];

/** The first of `symbolsIn`, without looking for the others. */
export function firstSymbolIn(text: string) {
  for (const find of FINDERS) {
    const [symbol] = find(text);
    if (symbol) return symbol;
  }
  return undefined;
}
