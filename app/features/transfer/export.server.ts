import { listGames } from "~/features/games/games.server";
import { toCsv } from "~/lib/csv.server";
import { NO, YES } from "./row.server";
import { COLUMN_LABELS } from "./transfer";

const COLUMNS = ["title", "coverUrl", "iframeUrl", "description", "isFavorite", "isHidden"] as const;

const toCell = (value: string | boolean) => (typeof value === "string" ? value : value ? YES : NO);

/** Every game, hidden ones too, in the site's order. */
export async function exportGames() {
  const games = await listGames({ withHidden: true });
  return toCsv([
    COLUMNS.map((column) => COLUMN_LABELS[column]),
    ...games.map((game) => COLUMNS.map((column) => toCell(game[column]))),
  ]);
}
