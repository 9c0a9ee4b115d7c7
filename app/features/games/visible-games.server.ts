import { setImmediate as letOthersRun } from "node:timers/promises";
import { fromLines } from "~db/tables";
import { columnsInvalidating } from "~/features/items/items.server";
import { cached } from "~/lib/runtime/cache.server";
import { getCategories } from "./categories/categories.server";
import { GAME } from "./game";
import { CATEGORY_LINES, selectGames } from "./games.server";

/** A library up to this size is loaded without a pause, so a change to it always shows on the next request. */
export const GAMES_AT_A_STRETCH = 10_000;
/** A larger library is loaded this many games at a time, and other requests are served in between. */
export const GAMES_PER_TURN = 2000;

export type VisibleGame = Awaited<ReturnType<typeof loadGamesAfter>>[number];

const loadGamesAfter = (seq: number) =>
  selectGames()
    .select(columnsInvalidating(GAME, "visibleGames"))
    .select(["id", "title_key as key", "batch", "seq", "favorite_place", CATEGORY_LINES.as("categories")])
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
export const getVisibleGames = cached("visibleGames", loadVisibleGames, { allowStale: true });

/** Each category's visible games, newest first. */
export const getGamesByCategory = cached(getVisibleGames, ({ games }) => {
  const bySlug = new Map<string, VisibleGame[]>();
  for (const game of games)
    for (const slug of fromLines(game.categories))
      (bySlug.get(slug) ?? bySlug.set(slug, []).get(slug))?.push(game);
  return bySlug;
});

/** The categories that visitors are offered: not hidden, and not empty. */
export async function getShownCategories() {
  const categories = await getCategories();
  const bySlug = await getGamesByCategory();
  return categories.flatMap(({ slug, name, is_hidden, is_no_index }) => {
    const games = bySlug.get(slug);
    return games && !is_hidden ? { slug, name, is_no_index, games } : [];
  });
}
