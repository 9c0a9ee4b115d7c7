// The provider's codes, as far as they can be told without the catalogue. The game form's script uses these too.
import { fold } from "~/lib/input/fold";

/** As openGame.do and html5Game.do name their game, on any host. */
const LAUNCH =
  /(?:(?:openGame\.do(?:\?|%3F)(?:[^\s"'<>?]{0,1000}?(?:[&;]|%26))?gameSymbol)|(?:html5Game\.do(?:\?|%3F)(?:[^\s"'<>?]{0,1000}?(?:[&;]|%26))?symbol))(?:=|%3D)(\w+)/gi;
const COVER = /\/slots-lobby-assets\/(\w+)\//gi;
/** The code by itself, or with the name that it has in an address. */
const BARE = /^(?:(?:game)?symbol=)?([vc]s\w{2,60})&?$/;

/** Quotation marks, and the spaces that a keyboard's suggestions put around a code's number or "ways". */
const STRAY = /["'“”]| (?=\d|ways)|(\d|ways|=) /g;

/** `matchAll` copies its pattern at each call, which takes longer than the search. `pattern` never matches an empty text. */
export function matchesOf(text: string, pattern: RegExp) {
  const matches = [];
  for (let match; (match = pattern.exec(text));) matches.push(match);
  return matches;
}

export const capturesOf = (text: string, pattern: RegExp) =>
  matchesOf(text, pattern).map(([, symbol = ""]) => symbol.toLowerCase());

/** The codes in the addresses that open a game. */
export const launchedSymbolsIn = (text: string) => [...new Set(capturesOf(text, LAUNCH))];

export const coverSymbolsIn = (text: string) => capturesOf(text, COVER);

/** The code that was typed by itself. Folded, since a phone's keyboard makes Vs20 or VS20FRUİTSW of it. */
const bareSymbolOf = (text: string) => BARE.exec(fold(text).replace(STRAY, "$1"))?.[1];

/** The game that a text names, if it is a code or any of the provider's addresses for one game, on whichever host. */
export function symbolNamedBy(text: string) {
  const [symbol, other] = new Set([...launchedSymbolsIn(text), ...coverSymbolsIn(text)]);
  return other ? undefined : (symbol ?? bareSymbolOf(text));
}
