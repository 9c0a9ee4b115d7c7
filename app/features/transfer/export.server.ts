import { PAYS_LABELS } from "~/features/catalogue/facts";
import { nameCategories } from "~/features/games/categories/categories.server";
import { allGamesInChunks, withArticles } from "~/features/games/games.server";
import { toCsv, toCsvLines } from "~/lib/input/csv.server";
import { COLUMN_LABELS, NO, YES, type Column } from "./transfer";

export const EXPORTED = (Object.keys(COLUMN_LABELS) as Column[]).filter(
  (column) => column !== "symbol" && column !== "articleRest",
);
const HEADERS = EXPORTED.map((column) => COLUMN_LABELS[column]);

/** With the longest articles, these are half a megabyte, and visitors wait while they are written. */
const ROWS_AT_A_TIME = 8;

/** Every game's cells, hidden ones too, in the site's order, a few at a time. */
export async function* exportedRows() {
  const names = await nameCategories();
  for await (const games of allGamesInChunks(ROWS_AT_A_TIME))
    yield (await withArticles(games)).map((game) => {
      const cells = {
        ...game,
        isFavorite: game.isFavorite ? YES : NO,
        isHidden: game.isHidden ? YES : NO,
        isClosed: game.isClosed ? YES : NO,
        categories: game.categories.map((slug) => names.get(slug)).join(", "),
        nicknames: game.nicknames.join(", "),
        oldAddresses: game.oldAddresses.join("\n"),
        pays: game.pays && PAYS_LABELS[game.pays],
      };
      return EXPORTED.map((column) => cells[column] ?? "");
    });
}

/** As CSV. */
export async function* exportGames() {
  yield Buffer.from(toCsv([HEADERS]));
  for await (const rows of exportedRows()) yield Buffer.from(toCsvLines(rows));
}
