// Finds the provider's codes in what other programs wrote.
import { findEntryBySymbol } from "./catalogue.server";
import { capturesOf, coverSymbolsIn, launchedSymbolsIn } from "./symbols";

/** A whole value, as in `game="vs20nar"`. */
const VALUE = /(?<=^|["'=])(vs\w+)(?=["'\]]|$)/gi;
/** A cover's name goes on after the code, as in vs20nar_200x200. */
const WORD = /(?<=^|[^a-z\d]|%[\da-f]{2})([vc]s[a-z\d]+)(_[a-z\d]+)?/gi;

/** Also true of a game that is newer than the catalogue. */
export const isProvidersSymbol = (symbol: string) =>
  /^vs(\d+|ways\d*)[a-z]\w*$/.test(symbol) || findEntryBySymbol(symbol) !== undefined;

/** Every code in the text. One that the catalogue lacks counts only in the provider's addresses, or as a whole value. */
export function symbolsIn(text: string) {
  const words = Array.from(
    text.matchAll(WORD),
    ([whole, start = ""]) => findEntryBySymbol(whole.toLowerCase()) ?? findEntryBySymbol(start.toLowerCase()),
  );
  return [
    ...new Set([
      ...launchedSymbolsIn(text),
      ...coverSymbolsIn(text),
      ...capturesOf(text, VALUE).filter(isProvidersSymbol),
      ...words.flatMap((entry) => entry?.symbol ?? []),
    ]),
  ];
}
