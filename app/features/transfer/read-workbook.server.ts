import { unzipSync } from "fflate";
import readWorkbookSheets from "read-excel-file/universal";
import { unguard } from "~/lib/input/csv.server";
import { createTable, scoreAsHeader } from "./columns.server";
import { FILE_FAULTS, FileFault } from "./file-faults";
import { HEADER_SEARCH_ROWS, MAX_UNPACKED_BYTES, MAX_WORKBOOK_CELLS, type GameFile } from "./transfer";

const FILLED_CELL = /\sr="([A-Z]+)(\d+)"[^>/]*>/g;

const numberOfColumn = (letters: string) =>
  [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);

/**
 * Refuses a workbook that is too large, before the reader sees it; neither unpacks a part past the size that the
 * archive states for it. Returns the places of failed formulas, which the reader gives as empty cells.
 */
function survey(bytes: Buffer) {
  let [unpacked, cells] = [0, 0];
  const sheets = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.xml(\.rels)?$/.test(name) && (unpacked += originalSize) > MAX_UNPACKED_BYTES)
        throw FILE_FAULTS.workbookTooLarge();
      return /worksheets\/[^/]+\.xml$/.test(name);
    },
  });
  const failed: { row: number; column: number }[] = [];
  for (const sheet of Object.values(sheets)) {
    let [rows, columns] = [0, 0];
    const xml = Buffer.from(sheet.buffer, sheet.byteOffset, sheet.length).toString("latin1");
    for (const [tag, letters = "", digits] of xml.matchAll(FILLED_CELL)) {
      const [row, column] = [Number(digits), numberOfColumn(letters)];
      [rows, columns] = [Math.max(rows, row), Math.max(columns, column)];
      if (tag.includes(' t="e"')) failed.push({ row, column });
    }
    if ((cells += rows * columns) > MAX_WORKBOOK_CELLS) throw FILE_FAULTS.workbookTooWide();
  }
  return failed;
}

const textOfCell = (cell: unknown) =>
  cell instanceof Date ? cell.toISOString().slice(0, "2026-03-09".length) : unguard(String(cell ?? ""));

async function readSheets(bytes: Buffer) {
  try {
    return { failed: survey(bytes), sheets: await readWorkbookSheets(new Blob([new Uint8Array(bytes)])) };
  } catch (error) {
    throw error instanceof FileFault ? error : FILE_FAULTS.otherWorkbook();
  }
}

/** Reads the sheet of an .xlsx file whose header has most of our columns. */
export async function readWorkbook(bytes: Buffer): Promise<GameFile> {
  const { failed, sheets } = await readSheets(bytes);
  const [best, ...others] = sheets
    .flatMap(({ sheet, data }) => {
      const scores = data.slice(0, HEADER_SEARCH_ROWS).map((row) => scoreAsHeader(row.map(textOfCell)));
      // A title above the header may be one of our words by itself.
      const start = scores.findIndex((score) => score > (scores.some((other) => other > 1) ? 1 : 0));
      return start < 0 ? [] : { sheet, start, score: scores[start] ?? 0, rows: data.slice(start) };
    })
    .sort((a, b) => b.score - a.score);
  if (!best) throw FILE_FAULTS.noHeader();
  for (const { row, column } of failed) {
    const cells = row - 1 > best.start && best.rows[row - 1 - best.start];
    if (cells) cells[column - 1] ??= "#N/A";
  }

  const table = createTable((best.rows[0] ?? []).map(textOfCell), best.start + 1);
  for (const row of best.rows) table.take(Array.from(row, textOfCell));
  return { ...table.file, otherSheets: others.map(({ sheet }) => sheet) };
}
