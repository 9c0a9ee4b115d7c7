import { sql, type RawBuilder } from "kysely";
import { db } from "~db/store";
import { fromLines, type GamesTable, type Row } from "~db/tables";
import { onCoverHost } from "~/features/catalogue/catalogue.server";
import { whereShown } from "~/features/items/publishing.server";
import { appearsAtOf } from "~/features/items/schedule";
import { findMarks } from "~/features/links/marks.server";
import { ADMIN_GAMES_PAGE_SIZE, LIBRARY_PAGE_SIZE, MAX_SELECTED } from "~/lib/constants";
import { oneOf, pageNumber, searchTerm } from "~/lib/http/search-params";
import { fold, slugOfFolded } from "~/lib/input/fold";
import { checkSelection } from "~/lib/input/validation.server";
import { pageOf } from "~/lib/paging.server";
import { ORDERS } from "~/ui/SortHeader";
import { coversOf } from "../covers.server";
import { favoritesInOrder } from "../favorites.server";
import { CATEGORY_LINES, selectGames } from "../games.server";
import { listsByPlays, type GameFilter } from "./game-form";

function isMarked({ withDoubts }: { withDoubts: boolean }) {
  const marked = (role: string) =>
    sql`(select address from link_marks where role = ${role} and (${Number(withDoubts)} or fault <> 'doubt'))`;
  return sql<boolean>`(iframe_url in ${marked("embed")} or cover_url in ${marked("picture")})`;
}

const IS_REPORTED = sql<boolean>`broken_reports > 0`;
const HAS_FAULT = isMarked({ withDoubts: false });
const IS_TROUBLED = sql<boolean>`(${IS_REPORTED} or ${HAS_FAULT})`;

const TROUBLES = {
  reported: IS_REPORTED,
  troubled: IS_TROUBLED,
  plainHttp: sql<boolean>`(iframe_url like 'http:%' or cover_url like 'http:%') and not ${HAS_FAULT}`,
};

/** A function, because what is visible changes with the time. */
const filters = (): Record<GameFilter, RawBuilder<boolean>> => ({
  favorite: sql`is_favorite`,
  visible: whereShown(),
  hidden: sql`not ${whereShown()}`,
  closed: sql`is_closed`,
  noDescription: sql`description = ''`,
  noCategory: sql`${CATEGORY_LINES} is null`,
  noArticle: sql`id not in (select game_id from game_articles)`,
  broken: sql`(${IS_REPORTED} or ${isMarked({ withDoubts: true })})`,
});

export const readGamesQuery = (params: URLSearchParams) => ({
  term: searchTerm(params.get("q")),
  category: searchTerm(params.get("category")),
  only: oneOf(Object.keys(filters()) as GameFilter[], params.get("only")),
  playsOrder: oneOf(ORDERS, params.get("gameSort")),
  page: pageNumber(params.get("gamePage")),
});
export type GamesTableQuery = ReturnType<typeof readGamesQuery>;

function selectMatching({ term, category, only }: GamesTableQuery) {
  const wanted = fold(term);
  return selectGames()
    .$if(wanted !== "", (query) => query.where(sql<boolean>`instr(title_key, ${wanted}) > 0`))
    .$if(category !== "", (query) =>
      query.where(
        "id",
        "in",
        db.selectFrom("game_categories").select("game_id").where("category", "=", category),
      ),
    )
    .where(only ? filters()[only] : sql<boolean>`true`);
}

export const countMatching = async (query: GamesTableQuery) =>
  (await selectMatching(query).select(db.fn.countAll<number>().as("total")).executeTakeFirstOrThrow()).total;

/** Every game that matches, provided that they are still as many as the operator saw. */
export async function allMatching(query: GamesTableQuery, seenCount: string) {
  const games = await selectMatching(query)
    .select(["id", "title as name"])
    .limit(MAX_SELECTED + 1)
    .execute();
  checkSelection(games.length, seenCount, "oyun");
  return games;
}

async function marksOf(rows: Pick<GamesTable, "iframe_url" | "cover_url">[], withDoubts = false) {
  const markOf = await findMarks(
    rows.flatMap((row) => [row.iframe_url, row.cover_url]),
    { withDoubts },
  );
  return rows.map((row) => ({
    embed: markOf("embed", row.iframe_url),
    cover: markOf("picture", row.cover_url),
  }));
}

export const marksOfGame = async (id: string) =>
  (await marksOf(await selectGames().select(["iframe_url", "cover_url"]).where("id", "=", id).execute()))[0];

const ROW_COLUMNS = [
  "id",
  "title",
  "title_key",
  "cover_url",
  "is_hidden",
  "publish_at",
  "is_closed",
] as const;

const toTableRow = (row: Pick<Row<"games">, (typeof ROW_COLUMNS)[number]>) => ({
  _id: row.id,
  title: row.title,
  isHidden: Boolean(row.is_hidden),
  appearsAt: appearsAtOf({
    isHidden: Boolean(row.is_hidden),
    publishAt: row.publish_at === null ? null : new Date(row.publish_at).toISOString(),
  }),
  isClosed: Boolean(row.is_closed),
  covers: coversOf(slugOfFolded(row.title_key), onCoverHost(row.cover_url)),
});

/** One page of a table of games, hidden ones included. */
export async function gamesTable(query: GamesTableQuery, screen: "dashboard" | "games" = "dashboard") {
  const { only, playsOrder, page } = query;
  const matching = selectMatching(query)
    .select(ROW_COLUMNS)
    .select(["plays", "is_favorite", "broken_reports", "iframe_url", CATEGORY_LINES.as("categories")])
    .$if(playsOrder !== undefined, (query) => query.orderBy("plays", playsOrder))
    // The games about which a check couldn't tell come after those that are known to have a problem.
    .$if(only === "broken", (query) => query.orderBy(IS_TROUBLED, "desc"))
    .$if(listsByPlays(only), (query) => query.orderBy("plays", "desc"))
    .orderBy("batch", "desc")
    .orderBy("seq");
  const paged = await pageOf(
    matching,
    screen === "games"
      ? { page, size: LIBRARY_PAGE_SIZE }
      : { page, size: ADMIN_GAMES_PAGE_SIZE, mayBeEmpty: true },
  );

  const marks = await marksOf(paged.items, only === "broken");
  const items = paged.items.map((row, index) => ({
    ...toTableRow(row),
    plays: row.plays,
    isFavorite: Boolean(row.is_favorite),
    reports: row.broken_reports,
    categories: fromLines(row.categories),
    marks: marks[index],
  }));
  return { ...paged, items };
}

/** How many games each category has, hidden ones included, by its slug. */
export async function countByCategory() {
  const rows = await selectGames()
    .innerJoin("game_categories", "game_id", "id")
    .select(["category", db.fn.countAll<number>().as("total")])
    .groupBy("category")
    .execute();
  return new Map(rows.map(({ category, total }) => [category, total]));
}

/** One page of 'Popüler Oyunlar'. */
export async function favoritesTable(page: number) {
  const paged = await pageOf(favoritesInOrder().select(ROW_COLUMNS), { page, size: LIBRARY_PAGE_SIZE });
  return { ...paged, items: paged.items.map(toTableRow) };
}

/** The open games that visitors have reported, or whose addresses are marked or `http://`. The most played come first. */
export const troubledGames = (trouble: keyof typeof TROUBLES) =>
  selectGames()
    .select(["id", "title", "plays", "iframe_url", "cover_url", "broken_reports as reports"])
    .where(TROUBLES[trouble])
    .where("is_hidden", "=", 0)
    .where("is_closed", "=", 0)
    .orderBy("plays", "desc")
    .orderBy("seq");
