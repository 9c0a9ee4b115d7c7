import { sql } from "kysely";
import { PAYS_LABELS } from "~/features/catalogue/facts";
import { nameCategories } from "~/features/games/categories/categories.server";
import { allGamesInChunks, selectGames, withArticles } from "~/features/games/games.server";
import { MB } from "~/lib/constants";
import { runApart, TaskEnded } from "~/lib/runtime/apart.server";
import { toCsv, toCsvLines } from "~/lib/input/csv.server";
import { AppError } from "~/lib/http/errors";
import { COLUMN_LABELS, NO, YES, type Column } from "./transfer";
import { queue } from "./queue.server";

export const EXPORTED = (Object.keys(COLUMN_LABELS) as Column[]).filter(
  (column) => column !== "symbol" && column !== "articleRest",
);
export const HEADERS = EXPORTED.map((column) => COLUMN_LABELS[column]);

/** With the longest articles, these are 2 MB. */
const ROWS_AT_A_TIME = 32;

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

/** A workbook is built whole in memory. */
const MAX_WORKBOOK_ARTICLES_MB = 25;
const USE_CSV = "Listeyi CSV olarak indirin.";

export async function exportWorkbook(): Promise<Buffer> {
  const { bytes } = await selectGames()
    .innerJoin("game_articles", "game_id", "id")
    .select(sql<number>`total(octet_length(article))`.as("bytes"))
    .executeTakeFirstOrThrow();
  if (bytes > MAX_WORKBOOK_ARTICLES_MB * MB)
    throw new AppError(
      "invalid",
      `Oyunların yazıları ${MAX_WORKBOOK_ARTICLES_MB} MB’ı aşıyor; bir Excel dosyasına sığmaz. ${USE_CSV}`,
    );
  return queue(() => runApart("workbook", undefined)).catch((error: unknown) => {
    throw error instanceof TaskEnded
      ? new AppError("unavailable", `Excel dosyasına sunucunun belleği yetmedi. ${USE_CSV}`)
      : error;
  });
}
