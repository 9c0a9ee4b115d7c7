// One measure ranks every game: the cost of reading the term as that game. The cheapest games are the results.
import type { VisibleGame } from "~/features/games/visible-games.server";
import { fold } from "~/lib/input/fold";
import { fallbackGames } from "./related.server";
import { COST, isFewSlips, readingsOf, STEP } from "./search-cost";
import { byLikelihood, getSearchIndex, type Name, type SearchIndex, type Word } from "./search-index.server";
import {
  isFiller,
  runTogether,
  spellingOf,
  startsFiller,
  stemsOf,
  STOP_WORDS,
  wordsOf,
} from "./search-words";

const SUGGESTION_COUNT = 6;
const FIRST_RESULTS = 3;
const MAX_WORDS = 10;
const MAX_WORD_CHARS = 15;
/** Fewer letters would bring whole categories at the first keystrokes, and be found inside words by chance. */
const MIN_PART_CHARS = 3;

interface Fit {
  /** The game's place in the index. */
  place: number;
  cost: number;
  /** A fit that isn't sure can only be a suggestion. */
  isSure: boolean;
}

/** The known words that were run together in this one: "uzakdogu" is "uzak" and "dogu". */
function splitWord(word: string, { words, hasWord }: SearchIndex) {
  const isKnown = (part: string) => STOP_WORDS.has(part) || isFiller(part) || stemsOf(part).some(hasWord);
  if (isKnown(word) || /\d/.test(word) || words.some(({ text }) => text.startsWith(word))) return [word];
  const splits = new Map<number, string[]>([[0, []]]);
  for (const [start, parts] of splits)
    for (let end = Math.min(word.length, start + MAX_WORD_CHARS); end > start + 1; end--)
      if (!splits.has(end) && isKnown(word.slice(start, end)))
        splits.set(end, [...parts, word.slice(start, end)]);
  const parts = splits.get(word.length);
  // Short words can be found in anything.
  return parts?.some((part) => part.length > MIN_PART_CHARS) ? parts : [word];
}

/** The words of a term that say which game is meant. */
function wantedWords(named: string[], index: SearchIndex) {
  const words = new Set(named.slice(0, 2 * MAX_WORDS).flatMap((word) => splitWord(word, index)));
  return [...words].filter((word) => !STOP_WORDS.has(word) && !isFiller(word)).slice(0, MAX_WORDS);
}

/** Only a title is found by its middle, or by a letter or two. */
const fitsKind = ({ kind }: Name, cost: number, typed: string) =>
  kind === "title" || cost === 0 || (cost !== COST.inside && typed.length >= MIN_PART_CHARS);

const digitsOf = (text: string) => text.replace(/\D/g, "");

/** Reads these words as one name, wherever its spaces are. */
function fitsByName(words: string[], key: string, { names }: SearchIndex) {
  const typed = runTogether(words.map(spellingOf));
  const fits: Fit[] = [];
  for (const { known: name, cost: reading } of readingsOf(typed, names, 1)) {
    if (!fitsKind(name, reading, typed.text)) continue;
    // A few letters would be found by chance where one word ends and the next begins.
    if (reading === COST.inside && typed.text.length < 5 && !name.key.includes(key)) continue;
    const cost = reading === COST.inside && name.key.includes(` ${key}`) ? COST.laterWords : reading;
    // Another number is another game, and another end may be.
    const isSure =
      cost < COST.slip ||
      (cost !== COST.slipInStart &&
        digitsOf(name.text).startsWith(digitsOf(typed.text)) &&
        isFewSlips(cost, typed.text.length));
    for (const place of name.places) fits.push({ place, cost: cost + COST[name.kind], isSure });
  }
  return fits;
}

/** A term with no letters is looked for as it is, even a sign that folding drops, such as ™. */
const fitsBySigns = (term: string, key: string, { games, names }: SearchIndex): Fit[] =>
  names.flatMap(({ kind, key: name, places }) =>
    places
      .filter((place) =>
        kind === "title" ? (key ? name : games[place]?.title)?.includes(key || term) : name === (key || term),
      )
      .map((place) => ({ place, cost: COST[kind], isSure: true })),
  );

/** Reads the term word by word, in any order. Each word may be of another of the game's names. */
function fitsByWords(typed: string[], wanted: string[], { games, names, words }: SearchIndex) {
  const said = new Set<Word>();
  const isReached = new Uint8Array(games.length);
  const columns = wanted.map((word, at) => {
    const others = wanted.filter((other) => other !== word && other.length >= MIN_PART_CHARS);
    const costs = new Int32Array(games.length).fill(COST.unmatchedWord);
    for (const { known, cost } of readingsOf(spellingOf(word), words, MIN_PART_CHARS)) {
      // "1000" is no slip of "100", nor is "kong" of the "king" that was typed beside it.
      if (cost >= STEP && (/\d/.test(word) || others.some((other) => known.text.startsWith(other)))) continue;
      if (cost === 0 || (cost >= STEP && cost !== COST.slipInStart)) said.add(known);
      for (const name of known.names.filter((name) => fitsKind(name, cost, word)))
        for (const place of name.places) {
          costs[place] = Math.min(costs[place] ?? 0, cost + COST[name.kind]);
          isReached[place] = 1;
        }
    }
    // The results stay while "demo" is being typed.
    return { word, costs, isOptional: at > 0 && at === wanted.length - 1 && startsFiller(word) };
  });

  const fits: Fit[] = [];
  for (let place = isReached.indexOf(1); place >= 0; place = isReached.indexOf(1, place + 1)) {
    let cost = COST.wordByWord;
    let chars = 0;
    let unmatched = 0;
    for (const { word, costs, isOptional } of columns) {
      const wordCost = costs[place] ?? 0;
      if (isOptional && wordCost > COST.halfTypedFiller) cost += COST.halfTypedFiller;
      else if (wordCost === COST.unmatchedWord) unmatched++;
      else {
        cost += wordCost;
        chars += word.length;
      }
    }
    if (chars === 0) continue;
    // A sentence finds a title that it has in full, whatever else it says.
    const keywords = names[place]?.keywords ?? [];
    const isWholeTitle =
      keywords.length > 0 && keywords.every((word) => said.has(word) || typed.includes(word.text));
    const isSure = (isWholeTitle || unmatched === 0) && isFewSlips(cost, chars);
    if (!isWholeTitle) cost += unmatched > 0 ? STEP : COST.partOfTitle;
    fits.push({ place, cost: cost + unmatched * COST.unmatchedWord, isSure });
  }
  return fits;
}

const stepOf = (fit?: Fit) => Math.floor((fit?.cost ?? 0) / STEP);
const byCost = (a: Fit, b: Fit) => a.cost - b.cost || a.place - b.place;

/** The games that a term finds, the best first, what else it may have meant, and how to page through the games. */
export async function searchGames(term: string) {
  const index = await getSearchIndex();
  const key = fold(term);
  const typed = wordsOf(key);
  const named = typed.filter((word) => !isFiller(word));
  const hasFiller = named.length < typed.length;
  const wanted = wantedWords(named, index);

  const byName = typed.length > 0 ? fitsByName(typed, key, index) : fitsBySigns(term, key, index);
  let byWords = fitsByWords(typed, wanted, index);
  if (hasFiller && wanted.length > 0) byWords = byWords.concat(fitsByName(named, key, index));
  if (hasFiller) for (const fit of byWords) fit.cost += COST.fillerLeftOut;
  const fits = byName.concat(byWords).sort(byCost);

  // A game may fit in several ways, and counts once.
  const isTaken = new Uint8Array(index.games.length);
  const take = ({ place }: Fit) => !isTaken[place] && (isTaken[place] = 1);
  const gameOf = ({ place }: Fit) => index.games[place] as VisibleGame;
  const bestStep = stepOf(fits[0]);
  const found = fits.filter((fit) => fit.isSure && stepOf(fit) === bestStep && take(fit));
  const games = found.map(gameOf);

  async function suggest() {
    // A term such as "slot oyunları" asks for no game in particular.
    if (games.length === 0 && hasFiller && wanted.every(startsFiller)) return fallbackGames();
    if (games.length === 0) return fits.filter(take).map(gameOf);
    if (found[0]?.cost === 0) return [];
    // Beside results that aren't exact, a whole title with one slip mustn't be lost among them.
    const near = byName.filter(({ cost }) => cost === COST.slip).map(gameOf);
    return near.filter((game) => !games.slice(0, FIRST_RESULTS).includes(game));
  }

  return {
    games,
    suggestions: (await suggest()).slice(0, SUGGESTION_COUNT),
    /** A cursor holds all that orders its game, which may be deleted before the next page is asked for. */
    cursorOf: (game: VisibleGame) => `${found[games.indexOf(game)]?.cost}-${game.is_favorite}-${game.key}`,
    firstAfter(cursor: string) {
      const [, cost, isFavorite, key = ""] = /^(\d+)-(\d)-(.*)$/.exec(cursor) ?? [];
      const last = { is_favorite: Number(isFavorite), key };
      return found.findIndex((fit) => (fit.cost - Number(cost) || byLikelihood(gameOf(fit), last)) > 0);
    },
  };
}
