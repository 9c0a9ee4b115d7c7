import { allGamesInChunks } from "~/features/games/many-games.server";
import { toCsv, toCsvLines } from "~/lib/csv.server";
import { NO, YES } from "./row.server";
import { COLUMN_LABELS } from "./transfer";

const COLUMNS = ["title", "coverUrl", "iframeUrl", "description", "isFavorite", "isHidden"] as const;

const toCell = (value: string | boolean) => (typeof value === "string" ? value : value ? YES : NO);

/** Every game, hidden ones too, in the site's order, a few at a time. */
export async function* exportGames() {
  yield Buffer.from(toCsv([COLUMNS.map((column) => COLUMN_LABELS[column])]));
  for await (const games of allGamesInChunks())
    yield Buffer.from(toCsvLines(games.map((game) => COLUMNS.map((column) => toCell(game[column])))));
}
