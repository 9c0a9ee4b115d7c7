import { setImmediate as letOthersRun } from "node:timers/promises";
import { fromLines } from "~db/tables";
import { onCoverHost } from "~/features/catalogue/catalogue.server";
import { coversOf } from "~/features/games/covers.server";
import {
  GAMES_AT_A_STRETCH,
  GAMES_PER_TURN,
  getVisibleGames,
  getShownCategories,
  type VisibleGame,
} from "~/features/games/visible-games.server";
import { slugOfFolded } from "~/lib/input/fold";
import { cached } from "~/lib/runtime/cache.server";
import { isNew } from "~/features/games/facts";
import type { Tile } from "./grid-view";
import { keywordsOf } from "./search-words";

const RELATED_COUNT = 6;
const COMMON_WORD_GAMES = 100;
/** So that one series doesn't fill 'Benzer Oyunlar'. */
const MAX_SIMILAR_WITH_A_WORD = 2;
const FILLER_GAMES = 30;

export const toTile = (game: VisibleGame): Tile => ({
  id: game.id,
  title: game.title,
  covers: coversOf(slugOfFolded(game.key), onCoverHost(game.cover_url)),
  isFavorite: Boolean(game.is_favorite),
  ...(isNew(game) && { isNew: true }),
});

/** Each word of any title, with the games that have it. */
async function buildVocabulary({ games: all }: { games: VisibleGame[] }) {
  const vocabulary = new Map<string, VisibleGame[]>();
  for (const [index, game] of all.entries()) {
    if (all.length > GAMES_AT_A_STRETCH && index % GAMES_PER_TURN === 0) await letOthersRun();
    for (const word of keywordsOf(game.key)) {
      const games = vocabulary.get(word);
      if (games) games.push(game);
      else vocabulary.set(word, [game]);
    }
  }
  return vocabulary;
}

const getVocabulary = cached(getVisibleGames, buildVocabulary, { allowStale: true });

type Scores = Map<VisibleGame, number>;

const addScore = (scores: Scores, game: VisibleGame, points: number) =>
  scores.set(game, (scores.get(game) ?? 0) + points);

/** Among equals, a favourite and then a short title is the likelier one to be meant. */
const best = (scores: Scores) =>
  [...scores]
    .sort(
      ([a, aScore], [b, bScore]) =>
        bScore - aScore || b.is_favorite - a.is_favorite || a.key.length - b.key.length,
    )
    .map(([game]) => game);

/** The favourites and then the newest, for where nothing better is known. */
export async function fallbackGames() {
  const { favorites, others } = await getVisibleGames();
  return [...favorites.slice(0, FILLER_GAMES), ...others.slice(0, FILLER_GAMES)];
}

export const fallbackTiles = async () => (await fallbackGames()).slice(0, RELATED_COUNT).map(toTile);

/** The first few games. One whose series already has enough of them is skipped while others remain. */
function variedOf(games: VisibleGame[]) {
  const chosen = new Map<VisibleGame, string[]>();
  const isUsedUp = (word: string) =>
    [...chosen.values()].filter((words) => words.includes(word)).length >= MAX_SIMILAR_WITH_A_WORD;
  for (const game of games) {
    if (chosen.size === RELATED_COUNT) break;
    const words = keywordsOf(game.key);
    if (!words.some(isUsedUp)) chosen.set(game, words);
  }
  return [...new Set([...chosen.keys(), ...games])].slice(0, RELATED_COUNT);
}

/** Games that share words of its title or its categories, rare ones counting most; then favourites and the newest. */
export async function similarGames(id: string) {
  const own = (await getVisibleGames()).withPages.get(id);
  const vocabulary = await getVocabulary();
  const scores: Scores = new Map();
  const groups = keywordsOf(own?.key ?? "").map((word) => vocabulary.get(word) ?? []);
  const slugs = fromLines(own?.categories ?? "");
  for (const { slug, games } of await getShownCategories()) if (slugs.includes(slug)) groups.push(games);
  for (const games of groups.sort((a, b) => a.length - b.length)) {
    // A word that hundreds of titles have says little, and costs much to weigh.
    if (games.length > COMMON_WORD_GAMES && scores.size >= RELATED_COUNT) break;
    for (const game of games.slice(0, COMMON_WORD_GAMES))
      if (game.id !== id) addScore(scores, game, 1 / Math.sqrt(games.length));
  }
  const fillers = (await fallbackGames()).filter((game) => game.id !== id);
  return variedOf([...best(scores), ...fillers]).map(toTile);
}
