import writeWorkbookFile from "write-excel-file/node";
import { openDatabase } from "~db/connection";
import { unguard } from "~/lib/input/csv.server";
import { loadSettings, settings } from "~/lib/runtime/settings.server";
import { EXPORTED, exportedRows, HEADERS } from "./export.server";

const WIDE_COLUMNS = ["title", "description", "_id", "categories", "oldAddresses", "article"];

/** Text is stored as text, so it needs no guard, unless it looks as if it had one. */
const toCell = (cell: string | number) =>
  typeof cell === "string" && unguard(cell) !== cell ? `'${cell}` : cell || null;

export async function writeWorkbook() {
  const rows = [];
  for await (const chunk of exportedRows()) rows.push(...chunk.map((row) => row.map(toCell)));
  const header = HEADERS.map((value) => ({ value, fontWeight: "bold" as const }));
  const columns = EXPORTED.map((column) => ({ width: WIDE_COLUMNS.includes(column) ? 34 : 18 }));
  return writeWorkbookFile([header, ...rows], { sheet: "Oyunlar", columns, stickyRowsCount: 1 }).toBuffer();
}

/** For a process of its own: the whole workbook is in memory until it is zipped. */
export function writeWorkbookApart() {
  loadSettings();
  openDatabase(settings.DATABASE_PATH);
  return writeWorkbook();
}
