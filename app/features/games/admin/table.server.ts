import { sql } from "kysely";
import { db } from "~db/connection";
import { ADMIN_GAMES_PAGE_SIZE } from "~/lib/constants";
import { fold, slugOfFolded } from "~/lib/fold";
import { oneOf, pageNumber, searchTerm } from "~/lib/search-params";
import { ORDERS } from "~/ui/SortHeader";
import { coversOf } from "../covers.server";
import { gamesInOrder, toGame } from "../games.server";

export const readGamesQuery = (params: URLSearchParams) => ({
  term: searchTerm(params.get("q")),
  playsOrder: oneOf(ORDERS, params.get("gameSort")),
  page: pageNumber(params.get("gamePage")),
});
export type GamesTableQuery = ReturnType<typeof readGamesQuery>;

/** One page of the dashboard's table, hidden games included. */
export async function gamesTable({ term, playsOrder, page }: GamesTableQuery) {
  const wanted = fold(term);
  const matching = db
    .selectFrom("games")
    .$if(wanted !== "", (query) => query.where(sql<boolean>`instr(title_key, ${wanted}) > 0`));
  const { total } = await matching.select(db.fn.countAll<number>().as("total")).executeTakeFirstOrThrow();
  const rows = await matching
    .selectAll()
    .$if(playsOrder !== undefined, (query) => query.orderBy("plays", playsOrder))
    .orderBy("batch", "desc")
    .orderBy("seq")
    .limit(ADMIN_GAMES_PAGE_SIZE)
    .offset((page - 1) * ADMIN_GAMES_PAGE_SIZE)
    .execute();

  const games = rows.map((row) => {
    const { _id, title, plays, isFavorite, isHidden, coverUrl } = toGame(row);
    return {
      _id,
      title,
      plays,
      isFavorite,
      isHidden,
      covers: coversOf(slugOfFolded(row.title_key), coverUrl),
    };
  });
  return { games, total, page, pageCount: Math.max(1, Math.ceil(total / ADMIN_GAMES_PAGE_SIZE)) };
}

export const titlesOf = (ids: string[]) =>
  db.selectFrom("games").select(["id", "title"]).where("id", "in", ids).execute();

/** How many visible games have an http:// address, and the first few of them. */
export async function gamesOnPlainHttp() {
  const games = await gamesInOrder()
    .select(["id", "title"])
    .where("is_hidden", "=", 0)
    .where((game) => game("iframe_url", "like", "http:%").or("cover_url", "like", "http:%"))
    .execute();
  return { total: games.length, games: games.slice(0, ADMIN_GAMES_PAGE_SIZE) };
}
