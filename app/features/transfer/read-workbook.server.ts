import { unzipSync } from "fflate";
import readWorkbookSheets from "read-excel-file/universal";
import { unguard } from "~/lib/csv.server";
import { createTable, scoreAsHeader } from "./columns.server";
import { FILE_FAULTS, FileFault } from "./file-faults";
import { HEADER_SEARCH_ROWS, MAX_UNPACKED_BYTES, MAX_WORKBOOK_CELLS, type GameFile } from "./transfer";

const FILLED_CELL = /\sr="([A-Z]+)(\d+)"[^>/]*>/g;

/** Before the reader sees it. Neither unpacks a part past the size that the archive states for it. */
function refuseIfTooLarge(bytes: Buffer) {
  let [unpacked, cells] = [0, 0];
  const sheets = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.xml(\.rels)?$/.test(name) && (unpacked += originalSize) > MAX_UNPACKED_BYTES)
        throw FILE_FAULTS.workbookTooLarge();
      return /worksheets\/[^/]+\.xml$/.test(name);
    },
  });
  for (const sheet of Object.values(sheets)) {
    let [rows, columns] = [0, 0];
    for (const [, letters = "", row] of Buffer.from(sheet.buffer, sheet.byteOffset, sheet.length)
      .toString("latin1")
      .matchAll(FILLED_CELL)) {
      rows = Math.max(rows, Number(row));
      columns = Math.max(
        columns,
        [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0),
      );
    }
    if ((cells += rows * columns) > MAX_WORKBOOK_CELLS) throw FILE_FAULTS.workbookTooWide();
  }
}

const textOfCell = (cell: unknown) =>
  cell instanceof Date ? cell.toISOString().slice(0, "2026-03-09".length) : unguard(String(cell ?? ""));

async function readSheets(bytes: Buffer) {
  try {
    refuseIfTooLarge(bytes);
    return await readWorkbookSheets(new Blob([new Uint8Array(bytes)]));
  } catch (error) {
    throw error instanceof FileFault ? error : FILE_FAULTS.otherWorkbook();
  }
}

/** Reads the sheet of an .xlsx file whose header has most of our columns. */
export async function readWorkbook(bytes: Buffer): Promise<GameFile> {
  const [best, ...others] = (await readSheets(bytes))
    .flatMap(({ sheet, data }) => {
      const scores = data.slice(0, HEADER_SEARCH_ROWS).map((row) => scoreAsHeader(row.map(textOfCell)));
      // A title above the header may be one of our words by itself.
      const start = scores.findIndex((score) => score > (scores.some((other) => other > 1) ? 1 : 0));
      return start < 0 ? [] : { sheet, start, score: scores[start] ?? 0, rows: data.slice(start) };
    })
    .sort((a, b) => b.score - a.score);
  if (!best) throw FILE_FAULTS.noHeader();

  const table = createTable((best.rows[0] ?? []).map(textOfCell), best.start + 1);
  for (const row of best.rows) table.take(row.map(textOfCell));
  return { ...table.file, otherSheets: others.map(({ sheet }) => sheet) };
}
