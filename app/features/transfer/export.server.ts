import { nameCategories } from "~/features/games/categories/categories.server";
import type { Game } from "~/features/games/game";
import { allGamesInChunks, withArticles } from "~/features/games/games.server";
import type { Field } from "~/features/items/fields";
import { fileSpelling, toCsv, toCsvLines } from "~/lib/input/csv.server";
import { COLUMN_LABELS, fieldOfColumn, type Column } from "./columns";
import { writeInstant } from "./instants.server";
import { NO, YES } from "./transfer";

export const EXPORTED = (Object.keys(COLUMN_LABELS) as Column[]).filter(
  (column) => column !== "symbol" && column !== "articleRest",
);
const HEADERS = EXPORTED.map((column) => COLUMN_LABELS[column]);

/** With the longest articles, these are half a megabyte, and visitors wait while they are written. */
const ROWS_AT_A_TIME = 8;

function cellOf(field: Field | undefined, value: Game[keyof Game], categoryNames: Map<string, string>) {
  if (value === null) return "";
  if (typeof value === "boolean") return value ? YES : NO;
  if (field?.type === "instant") return writeInstant(Date.parse(String(value)));
  if (!Array.isArray(value)) {
    const label = field?.type === "choice" && field.choices[value];
    return label ? fileSpelling(label) : value;
  }
  if (field?.type === "ids") return value.map((slug) => categoryNames.get(slug)).join(", ");
  return value.join(field?.type === "oldAddresses" ? "\n" : ", ");
}

/** Every game's cells, hidden ones too, in the site's order, a few at a time. */
export async function* exportedRows() {
  const names = await nameCategories();
  for await (const games of allGamesInChunks(ROWS_AT_A_TIME))
    yield (await withArticles(games)).map((game) =>
      EXPORTED.map((column) => cellOf(fieldOfColumn(column), game[column], names)),
    );
}

export async function* exportGames() {
  yield Buffer.from(toCsv([HEADERS]));
  for await (const rows of exportedRows()) yield Buffer.from(toCsvLines(rows));
}
