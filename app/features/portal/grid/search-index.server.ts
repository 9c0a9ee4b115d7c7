import { setImmediate as letOthersRun } from "node:timers/promises";
import { fromLines } from "~db/tables";
import {
  GAMES_AT_A_STRETCH,
  GAMES_PER_TURN,
  getProviders,
  getShownCategories,
  getVisibleGames,
  type VisibleGame,
} from "~/features/games/visible-games.server";
import { fold } from "~/lib/input/fold";
import { cached } from "~/lib/runtime/cache.server";
import { isFiller, runTogether, spellingOf, STOP_WORDS, wordsOf, type Spelling } from "./search-words";

/** Something that games are found by, spelt with its words run together. */
export interface Name extends Spelling {
  kind: "title" | "nickname" | "category" | "provider";
  key: string;
  keywords: Word[];
  /** Where its games are in the index's list. */
  places: number[];
}

export interface Word extends Spelling {
  names: Name[];
}

/** The order among equal fits: a favourite, and then the shorter title, which has less that wasn't asked for. */
export const byLikelihood = (a: Pick<VisibleGame, "is_favorite" | "key">, b: typeof a) =>
  b.is_favorite - a.is_favorite ||
  a.key.length - b.key.length ||
  (a.key < b.key ? -1 : Number(a.key > b.key));

async function buildIndex(visible: { games: VisibleGame[] }) {
  const games = visible.games.toSorted(byLikelihood);
  const names: Name[] = [];
  const words = new Map<string, Word>();

  function wordOf(text: string) {
    let word = words.get(text);
    if (!word) words.set(text, (word = Object.assign(spellingOf(text), { names: [] })));
    return word;
  }

  function add(kind: Name["kind"], key: string, places: number[]) {
    const all = wordsOf(key).map(wordOf);
    const keywords = all.filter(({ text }) => !STOP_WORDS.has(text) && (kind === "title" || !isFiller(text)));
    const { text, sound, letters } = runTogether(all);
    // An array that has grown keeps room for 17, and a copy has none to spare.
    const name = { text, sound, letters, kind, key, keywords: keywords.slice(), places };
    names.push(name);
    for (const word of keywords) word.names.push(name);
  }

  for (const [place, game] of games.entries()) {
    if (games.length > GAMES_AT_A_STRETCH && place % GAMES_PER_TURN === 0) await letOthersRun();
    add("title", game.key, [place]);
  }
  for (const [place, { nicknames }] of games.entries())
    for (const nickname of fromLines(nicknames)) add("nickname", fold(nickname) || nickname, [place]);
  const places = new Map(games.map(({ id }, place) => [id, place]));
  const placesOf = (some: VisibleGame[]) =>
    some.map(({ id }) => places.get(id)).filter((place) => place !== undefined);
  for (const { name, games } of await getShownCategories()) add("category", fold(name), placesOf(games));
  for (const { name, games } of await getProviders()) add("provider", fold(name), placesOf(games));
  for (const word of words.values()) word.names = word.names.slice();
  return { games, names, words: [...words.values()], hasWord: (word: string) => words.has(word) };
}

/** The visible games, their names (first the titles, in the games' order), and each word with the names that have it. */
export const getSearchIndex = cached(getVisibleGames, buildIndex, { allowStale: true });
export type SearchIndex = Awaited<ReturnType<typeof buildIndex>>;
