// Finds the provider's codes in what other programs wrote.
import { findEntryBySymbol } from "./catalogue.server";

/** As openGame.do and html5Game.do name their game, on any host. */
const LAUNCH =
  /(?:(?:openGame\.do(?:\?|%3F)(?:[^\s"'<>?]{0,1000}?(?:[&;]|%26))?gameSymbol)|(?:html5Game\.do(?:\?|%3F)(?:[^\s"'<>?]{0,1000}?(?:[&;]|%26))?symbol))(?:=|%3D)(\w+)/gi;
const COVER = /\/slots-lobby-assets\/(\w+)\//gi;
/** A whole value, as in `game="vs20nar"`. */
const VALUE = /(?<=^|["'=])(vs\w+)(?=["'\]]|$)/gi;
/** A cover's name goes on after the code, as in vs20nar_200x200. */
const WORD = /(?<=^|[^a-z\d]|%[\da-f]{2})([vc]s[a-z\d]+)(_[a-z\d]+)?/gi;

const capturesOf = (text: string, pattern: RegExp) =>
  Array.from(text.matchAll(pattern), ([, symbol = ""]) => symbol.toLowerCase());

/** Also true of a game that is newer than the catalogue. */
export const isProvidersSymbol = (symbol: string) =>
  /^vs(\d+|ways)[a-z]\w*$/.test(symbol) || findEntryBySymbol(symbol) !== undefined;

/** The codes in the addresses that open a game. */
export const launchedSymbolsIn = (text: string) => [...new Set(capturesOf(text, LAUNCH))];

/** Every code in the text. One that the catalogue lacks counts only in the provider's addresses, or as a whole value. */
export function symbolsIn(text: string) {
  const words = Array.from(
    text.matchAll(WORD),
    ([whole, start = ""]) => findEntryBySymbol(whole.toLowerCase()) ?? findEntryBySymbol(start.toLowerCase()),
  );
  return [
    ...new Set([
      ...launchedSymbolsIn(text),
      ...capturesOf(text, COVER),
      ...capturesOf(text, VALUE).filter(isProvidersSymbol),
      ...words.flatMap((entry) => entry?.symbol ?? []),
    ]),
  ];
}
