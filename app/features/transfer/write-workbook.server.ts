import { writeXlsxStream } from "hucre/xlsx";
import { sql } from "kysely";
import { selectGames } from "~/features/games/games.server";
import { unguard } from "~/lib/input/csv.server";
import { COLUMN_LABELS, CONTINUED } from "./columns";
import { EXPORTED, exportedRows } from "./export.server";

const WIDE_COLUMNS = ["title", "description", "_id", "categories", "oldAddresses", "article"];

/** The format reads _x5000_ as a character, unless its first underscore is escaped in the same way. */
const NEEDS_ESCAPE = /_(?=x[\da-f]{4}_)|[\ufffe\uffff]/gi;
const escapeOf = (sign: string) => `_x${sign.charCodeAt(0).toString(16).padStart(4, "0").toUpperCase()}_`;

/** Text is stored as text, so it needs no guard, unless it looks as if it had one. */
const toCell = (cell: string | number) =>
  typeof cell === "number"
    ? cell
    : (unguard(cell) === cell ? cell : `'${cell}`).replace(NEEDS_ESCAPE, escapeOf) || null;

/** A cell holds 32,767 characters. Two hold the longest article. */
const MAX_CELL_CHARS = 32_000;
const ARTICLE = EXPORTED.indexOf("article");

function splitLongArticle(row: (string | number)[]) {
  const article = String(row[ARTICLE]);
  if (article.length <= MAX_CELL_CHARS) return row;
  const start = article.slice(0, MAX_CELL_CHARS).replace(/\p{Surrogate}$/u, "");
  return [...row.with(ARTICLE, start + CONTINUED.from), CONTINUED.in + article.slice(start.length)];
}

async function* lines() {
  for await (const rows of exportedRows()) yield* rows.map((row) => splitLongArticle(row).map(toCell));
}

/** Returns a stream, so that the workbook is never whole in memory. */
export async function writeWorkbook() {
  const long = await selectGames()
    .select("id")
    // A join would read every game's row.
    .where(
      sql<boolean>`id in (select game_id from game_articles where octet_length(article) > ${MAX_CELL_CHARS})`,
    )
    .limit(1)
    .execute();
  const columns = [...EXPORTED, ...(long.length > 0 ? (["articleRest"] as const) : [])].map((column) => ({
    header: COLUMN_LABELS[column],
    width: WIDE_COLUMNS.includes(column) ? 34 : 18,
  }));
  return writeXlsxStream(lines(), { name: "Oyunlar", columns, freezePane: { rows: 1 } });
}
