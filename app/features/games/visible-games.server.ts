import { setImmediate as letOthersRun } from "node:timers/promises";
import { fromLines } from "~db/tables";
import { orEarlier, cached } from "~/lib/runtime/cache.server";
import { getCategories } from "./categories/categories.server";
import { CATEGORY_LINES, selectGames } from "./games.server";

/** A library up to this size is loaded at a stretch, so a change to it always shows on the next request. */
export const GAMES_AT_A_STRETCH = 10_000;
/** Of a larger one. A request takes several turns, and waits for this many games in each. */
export const GAMES_PER_TURN = 2000;

export type VisibleGame = Awaited<ReturnType<typeof loadGamesAfter>>[number];

const loadGamesAfter = (seq: number) =>
  selectGames()
    .select(["id", "title", "title_key as key", "cover_url", "is_favorite", "batch", "seq"])
    .select(["favorite_place", "nicknames", "is_closed", CATEGORY_LINES.as("categories")])
    .where("is_hidden", "=", 0)
    .where("seq", ">", seq)
    .orderBy("seq")
    .limit(GAMES_PER_TURN)
    .execute();

async function loadVisibleGames() {
  const all: VisibleGame[] = [];
  for (;;) {
    const more = await loadGamesAfter(all.at(-1)?.seq ?? 0);
    all.push(...more);
    if (more.length < GAMES_PER_TURN) break;
    if (all.length > GAMES_AT_A_STRETCH) await letOthersRun();
  }
  const games = all.filter((game) => !game.is_closed).sort((a, b) => b.batch - a.batch);
  return {
    games,
    byId: new Map(games.map((game) => [game.id, game])),
    /** Closed games too, which have a page but are in no list. */
    withPages: new Map(all.map((game) => [game.id, game])),
    favorites: games.filter((game) => game.is_favorite).sort((a, b) => a.favorite_place - b.favorite_place),
    others: games.filter((game) => !game.is_favorite),
  };
}

/** The games that visitors may see, newest first, in memory: browsing and searching run no query. */
export const getVisibleGames = orEarlier(cached("visibleGames", loadVisibleGames));

/** Keeps what `build` makes of the shelf's games until there is another shelf. */
export function ofShelf<T>(build: (games: VisibleGame[]) => T | Promise<T>) {
  let games: VisibleGame[] | undefined;
  let built: Promise<T>;
  const get = orEarlier(() => built);
  return async () => {
    const shelf = await getVisibleGames();
    if (shelf.games !== games) {
      built = Promise.resolve(build(shelf.games));
      games = shelf.games;
      // A read that failed is tried again by the next caller.
      built.catch(() => (games = undefined));
    }
    return get();
  };
}

/** Each category's visible games, newest first. */
export const getGamesByCategory = ofShelf((games) => {
  const bySlug = new Map<string, VisibleGame[]>();
  for (const game of games)
    for (const slug of fromLines(game.categories))
      (bySlug.get(slug) ?? bySlug.set(slug, []).get(slug))?.push(game);
  return bySlug;
});

/** Those that visitors are offered: not hidden, and not empty. */
export async function getShownCategories() {
  const [categories, bySlug] = [await getCategories(), await getGamesByCategory()];
  return categories.flatMap(({ slug, name, is_hidden }) => {
    const games = bySlug.get(slug);
    return games && !is_hidden ? { slug, name, games } : [];
  });
}
