import { setImmediate as letOthersRun } from "node:timers/promises";
import { fromLines } from "~db/tables";
import { columnsInvalidating } from "~/features/items/items.server";
import { PUBLISHED_AT, watchSchedule, whereShown } from "~/features/items/publishing.server";
import { groupBy } from "~/lib/group-by";
import { slugify } from "~/lib/input/fold";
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
    .select(["created_at", PUBLISHED_AT.as("published_at")])
    .where(whereShown())
    .where("seq", ">", seq)
    .orderBy("seq")
    .limit(GAMES_PER_TURN)
    .execute();

/** So large that an instant divided by it is less than one. */
const INSTANT_SCALE = 1e13;

/** A game that appeared later than it was added takes its place after the batches that were there by then. */
function placeLateGames(games: VisibleGame[]) {
  const isLate = (game: VisibleGame) => game.published_at > game.created_at;
  if (!games.some(isLate)) return;
  const timeOf = (game: VisibleGame) => Math.max(game.published_at, game.created_at);
  let newest = 0;
  for (const game of games.toSorted((a, b) => timeOf(a) - timeOf(b))) {
    newest = Math.max(newest, game.batch);
    if (isLate(game)) game.batch = newest + game.published_at / INSTANT_SCALE;
  }
}

async function loadVisibleGames() {
  await watchSchedule("games");
  const all: VisibleGame[] = [];
  for (;;) {
    const more = await loadGamesAfter(all.at(-1)?.seq ?? 0);
    // A row as SQLite's addon makes it is a hash table. Its copy takes a fraction of the memory, and is quicker to read.
    all.push(...more.map((game) => ({ ...game })));
    if (more.length < GAMES_PER_TURN) break;
    if (all.length > GAMES_AT_A_STRETCH) await letOthersRun();
  }
  placeLateGames(all);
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

/** The providers of the visible games, the largest first. Names that have one slug are one provider. */
export const getProviders = cached(getVisibleGames, ({ games }) => {
  const slugs = new Map(
    [...new Set(games.map(({ provider }) => provider))].map((name) => [name, slugify(name ?? "")]),
  );
  return (
    [...groupBy(games, ({ provider }) => slugs.get(provider) ?? "")]
      .filter(([slug]) => slug)
      // The oldest game's spelling stays, so that a slip in a new one renames no page.
      .map(([slug, own]) => ({ slug, name: own.at(-1)?.provider ?? "", games: own }))
      .sort((a, b) => b.games.length - a.games.length)
  );
});
