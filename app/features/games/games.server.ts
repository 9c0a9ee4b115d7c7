// Reading games. store.server.ts writes them.
import { sql } from "kysely";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { db } from "~db/store";
import { fromLines, isOneOf } from "~db/tables";
import { onCoverHost, onGameHost } from "~/features/catalogue/catalogue.server";
import { fromColumns, notFound } from "~/features/items/items.server";
import { isShown } from "~/features/items/publishing";
import { oldAddressesOf } from "~/features/redirects/old-addresses.server";
import { chunksOf } from "~/lib/runtime/chunks";
import { GAME, type Game, type ListedGame } from "./game";

export const GAMES_PER_QUERY = 250;

/** The games that aren't deleted. */
export const selectGames = (reader = db) => reader.selectFrom("games").where("deleted_at", "is", null);

/** The site's order: newest first, and within a batch as they were added. */
export const gamesInOrder = (reader = db) => selectGames(reader).orderBy("batch", "desc").orderBy("seq");

/** The unary plus stops SQLite from using the index on `category`. Reading the game's few rows is quicker. */
export const IS_LIVE_CATEGORY = sql<boolean>`+category in (select slug from categories where deleted_at is null)`;

/** A game's categories, a slug on each line. A category in the trash keeps its games, but isn't listed. */
export const CATEGORY_LINES = sql<string | null>`(
  select group_concat(category, char(10) order by category) from game_categories
  where game_id = games.id and ${IS_LIVE_CATEGORY})`;

/** A map from each of these values to the game that has it in `column`, in the site's order. */
export async function findGamesBy(column: "id" | "title_key", values: string[], reader = db) {
  const rows = await gamesInOrder(reader)
    .selectAll()
    .select([CATEGORY_LINES.as("categories"), oldAddressesOf("game", "games.id").as("old_addresses")])
    .where(isOneOf(column, values))
    .execute();
  return new Map<string, ListedGame>(
    rows.map((row) => [
      row[column],
      {
        _id: row.id,
        ...fromColumns(GAME, row),
        coverUrl: onCoverHost(row.cover_url),
        iframeUrl: onGameHost(row.iframe_url),
        categories: fromLines(row.categories),
        oldAddresses: fromLines(row.old_addresses),
        plays: row.plays,
        publishedAt: row.published_at === null ? null : new Date(row.published_at).toISOString(),
        createdAt: new Date(row.created_at).toISOString(),
        updatedAt: new Date(row.updated_at).toISOString(),
      },
    ]),
  );
}

/** Those of the ids that a game has or once had. */
export async function findUsedIds(ids: string[]) {
  const rows = await db.selectFrom("games").select("id").where(isOneOf("id", ids)).execute();
  return new Set(rows.map(({ id }) => id));
}

/** Articles are nearly all of a library's bytes, so they are read only where they are needed. */
export async function withArticles(games: ListedGame[], reader = db): Promise<Game[]> {
  const ids = games.map(({ _id }) => _id);
  const rows = await reader.selectFrom("game_articles").selectAll().where(isOneOf("game_id", ids)).execute();
  const articles = new Map(rows.map(({ game_id, article }) => [game_id, article]));
  return games.map((game) => ({ ...game, article: articles.get(game._id) ?? "" }));
}

export async function getGame(id: string, { withHidden }: { withHidden: boolean }, reader = db) {
  const [game] = await withArticles([...(await findGamesBy("id", [id], reader)).values()], reader);
  if (!game || !(withHidden || isShown(game))) throw notFound(GAME);
  return game;
}

/** Every game in the site's order, a few at a time. No game is repeated or skipped if one is edited meanwhile. */
export async function* allGamesInChunks(chunkSize = GAMES_PER_QUERY) {
  const ids = (await gamesInOrder().select("id").execute()).map(({ id }) => id);
  for (const chunk of chunksOf(ids, chunkSize)) {
    await letOthersRun();
    yield [...(await findGamesBy("id", chunk)).values()];
  }
}
