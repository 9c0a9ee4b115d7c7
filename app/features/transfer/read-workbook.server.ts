// Reads a workbook as a spreadsheet shows it.
import { unzipSync } from "fflate";
import { formatValue } from "hucre";
import { readXlsx, type Sheet } from "hucre/xlsx";
import { GAME_FIELDS } from "~/features/games/game";
import type { Field } from "~/features/items/fields";
import { isWebAddress } from "~/lib/input/addresses";
import { unguard } from "~/lib/input/csv.server";
import { sum } from "~/lib/sum";
import { columnsOf, createTable, scoreAsHeader, wordPressColumnOf } from "./columns.server";
import { FILE_FAULTS, FileFault } from "./file-faults";
import { HEADER_SEARCH_ROWS, MAX_UNPACKED_BYTES, MAX_WORKBOOK_CELLS, type GameFile } from "./transfer";

/** Goes by the sizes that the archive states, since the reader never unpacks more than those. */
function refuseTooLarge(bytes: Buffer) {
  let unpacked = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.xml(\.rels)?$/.test(name) && (unpacked += originalSize) > MAX_UNPACKED_BYTES)
        throw FILE_FAULTS.workbookTooLarge();
      return false;
    },
  });
}

/** The visible sheets that have cells. The reader fails on a chart's tab, which is then left out on a retry. */
async function readSheets(bytes: Buffer, charts: string[] = []): Promise<Sheet[]> {
  try {
    refuseTooLarge(bytes);
    const { sheets } = await readXlsx(bytes, {
      readStyles: true,
      sheets: ({ name, hidden, veryHidden }) => !hidden && !veryHidden && !charts.includes(name),
    });
    const cells = sum(sheets.map(({ rows }) => rows.length * (rows[0]?.length ?? 0)));
    if (cells > MAX_WORKBOOK_CELLS) throw FILE_FAULTS.workbookTooWide();
    return sheets;
  } catch (error) {
    if (error instanceof FileFault) throw error;
    const chart = /missing worksheet file for sheet "(.*)"$/.exec(String(error))?.[1];
    if (chart !== undefined && !charts.includes(chart)) return readSheets(bytes, [...charts, chart]);
    throw /spans \d+ rows/.test(String(error)) ? FILE_FAULTS.workbookTooWide() : FILE_FAULTS.otherWorkbook();
  }
}

const columnsOfType = (...types: Field["type"][]) =>
  Object.entries(GAME_FIELDS).flatMap(([name, { type }]) => (types.includes(type) ? name : []));

// Each of these lists ends with WordPress's columns.
const ADDRESS_COLUMNS = [
  ...columnsOfType("address", "picture", "oldAddresses"),
  "link",
  "featured",
  "pictures",
];
const NUMBER_COLUMNS = [...columnsOfType("wholeNumber", "percent", "month", "flag", "instant"), "id", "date"];

const INSTANT_COLUMNS = [...columnsOfType("instant"), "date"];

/** `column` says what the cell is for, since a number counts by its value there, and a title by how it looks. */
function textAt({ rows, cells }: Sheet, row: number, at: number, column = "") {
  const value = rows[row]?.[at] ?? "";
  const cell = cells?.get(`${row},${at}`);
  if (cell?.type === "error") return "#N/A";
  const shown = unguard(String(value)).trim();
  const isWholeAddress = (isWebAddress(shown) || shown.startsWith("/")) && !/…|\.{3}/.test(shown);
  if (ADDRESS_COLUMNS.includes(column) && !isWholeAddress) {
    const link = cell?.hyperlink?.target || /^HYPERLINK\("([^"]+)"[,)]/i.exec(cell?.formula ?? "")?.[1];
    if (link) return link;
    // The file doesn't hold an address that a formula works out.
    if (/HYPERLINK\(/i.test(cell?.formula ?? "")) return "#N/A";
  }
  // A program wrote the formula, and no spreadsheet has worked it out.
  if (cell?.formula !== undefined && rows[row]?.[at] === null) return "#N/A";
  const format = cell?.style?.numFmt;
  const isTextColumn = column && !NUMBER_COLUMNS.includes(column);
  if ((typeof value === "number" || value instanceof Date) && format && isTextColumn)
    return formatValue(value, format, { locale: "tr-TR" });
  // A sum such as 0.1 + 0.2 is stored with more digits than are shown.
  if (typeof value === "number") return String(Number(value.toPrecision(15)));
  if (!(value instanceof Date)) return shown;
  // A sheet's time has no zone, and is stored as a fraction of a day that can fall just short of its second.
  const written = new Date(Math.round(value.getTime() / 1000) * 1000).toISOString();
  return written.slice(0, (INSTANT_COLUMNS.includes(column) ? "2026-03-09T14:05:00" : "2026-03-09").length);
}

/** Reads the sheet whose header has most of our columns. */
export async function readWorkbook(bytes: Buffer): Promise<GameFile> {
  const [best, ...others] = (await readSheets(bytes))
    .flatMap((sheet) => {
      const lines = sheet.rows
        .slice(0, HEADER_SEARCH_ROWS)
        .map((cells, row) => cells.map((_, at) => textAt(sheet, row, at)));
      const scores = lines.map(scoreAsHeader);
      // A title above the header may be one of our words by itself.
      const start = scores.findIndex((score) => score > (scores.some((other) => other > 1) ? 1 : 0));
      return start < 0 ? [] : { sheet, start, score: scores[start] ?? 0, headers: lines[start] ?? [] };
    })
    .sort((a, b) => b.score - a.score);
  if (!best) throw FILE_FAULTS.noHeader();
  const { sheet, start, headers } = best;

  const columns = columnsOf(headers).map((column, at) => column ?? wordPressColumnOf(headers[at] ?? ""));
  const lines = sheet.rows.map((cells, row) => cells.map((_, at) => textAt(sheet, row, at, columns[at])));
  // A cell that is merged downwards shows its value beside each of its rows.
  for (const { startRow, endRow, startCol } of sheet.merges ?? [])
    if (startRow > start)
      for (const line of lines.slice(startRow, endRow + 1))
        line[startCol] = lines[startRow]?.[startCol] ?? "";

  const table = createTable(headers, start + 1);
  for (const line of lines.slice(start)) table.take(line);
  return {
    ...table.file,
    otherSheets: others.map(({ sheet }) => sheet.name),
    hiddenRows: table.file.rows.filter(({ at }) => sheet.rowDefs?.get(at - 1)?.hidden).length,
    hiddenColumns: headers.filter((_, at) => columns[at] && sheet.columns?.[at]?.hidden),
  };
}
