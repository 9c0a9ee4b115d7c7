import writeWorkbookFile from "write-excel-file/node";
import { openDatabase } from "~db/connection";
import { unguard } from "~/lib/input/csv.server";
import { loadSettings, settings } from "~/lib/runtime/settings.server";
import { EXPORTED, exportedRows, HEADERS } from "./export.server";
import { COLUMN_LABELS, CONTINUED } from "./transfer";

const WIDE_COLUMNS = ["title", "description", "_id", "categories", "oldAddresses", "article"];

/** Text is stored as text, so it needs no guard, unless it looks as if it had one. */
const toCell = (cell: string | number) =>
  typeof cell === "string" && unguard(cell) !== cell ? `'${cell}` : cell || null;

/** A cell holds 32,767 characters. Two hold the longest article. */
const MAX_CELL_CHARS = 32_000;
const ARTICLE = EXPORTED.indexOf("article");

function withRestApart(row: (string | number)[]) {
  const article = String(row[ARTICLE]);
  if (article.length <= MAX_CELL_CHARS) return row;
  const start = article.slice(0, MAX_CELL_CHARS).replace(/\p{Surrogate}$/u, "");
  return [...row.with(ARTICLE, start + CONTINUED.from), CONTINUED.in + article.slice(start.length)];
}

export async function writeWorkbook() {
  const rows = [];
  for await (const chunk of exportedRows()) rows.push(...chunk.map((row) => withRestApart(row).map(toCell)));
  const hasRest = rows.some((row) => row.length > HEADERS.length);
  const header = HEADERS.concat(hasRest ? COLUMN_LABELS.articleRest : []).map((value) => ({
    value,
    fontWeight: "bold" as const,
  }));
  const columns = EXPORTED.map((column) => ({ width: WIDE_COLUMNS.includes(column) ? 34 : 18 }));
  return writeWorkbookFile([header, ...rows], { sheet: "Oyunlar", columns, stickyRowsCount: 1 }).toBuffer();
}

/** For a process of its own: the whole workbook is in memory until it is zipped. */
export function writeWorkbookApart() {
  loadSettings();
  openDatabase(settings.DATABASE_PATH);
  return writeWorkbook();
}
