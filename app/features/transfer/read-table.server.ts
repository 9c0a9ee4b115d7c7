import { CsvError } from "csv-parse";
import { parse } from "csv-parse/sync";
import { unguard } from "~/lib/csv.server";
import { columnOf, unknownAmong } from "./columns.server";
import { FILE_FAULTS } from "./file-faults";
import { countLines, MAX_IMPORT_ROWS, type GameFile, type Row } from "./transfer";

const DELIMITERS = [";", "\t", ","];
const HEADER_SEARCH_LINES = 200;
const HEADER_SEARCH_CHARS = 100_000;
/** As many as a spreadsheet has. */
const MAX_COLUMNS = 16_384;

const optionsFor = (delimiter: string) => ({
  delimiter,
  record_delimiter: "\n",
  ltrim: true,
  relax_quotes: true,
  relax_column_count: true,
  ignore_last_delimiters: MAX_COLUMNS,
});

function tryParse(text: string, options: ReturnType<typeof optionsFor>) {
  try {
    return parse(text, options)[0];
  } catch {
    return undefined;
  }
}

/** The line and delimiter that give the most known headers, so that a title above them is passed over. */
function findHeader(text: string) {
  const lines = text.slice(0, HEADER_SEARCH_CHARS).split("\n", HEADER_SEARCH_LINES);
  const candidates = [];
  let start = 0;
  for (const [index, line] of lines.entries()) {
    for (const delimiter of DELIMITERS) {
      const headers = tryParse(line, optionsFor(delimiter)) ?? [];
      const columns = headers.map(columnOf);
      const known = new Set(columns.filter(Boolean));
      if (known.has("title") || known.has("symbol"))
        candidates.push({ line: index + 1, start, delimiter, headers, columns, known: known.size });
    }
    if (candidates.some(({ known }) => known > 1)) break;
    start += line.length + 1;
  }
  const [best] = candidates.sort((a, b) => b.known - a.known || b.headers.length - a.headers.length);
  if (!best) throw FILE_FAULTS.noHeader();

  for (const [index, column] of best.columns.entries()) {
    const first = best.columns.indexOf(column);
    if (column && first < index)
      throw FILE_FAULTS.sameColumn(`${best.headers[first]}`, `${best.headers[index]}`);
  }
  return best;
}

/** Where the last row with anything in it ends. Excel may save a million empty ones after it. */
function endOfRows(text: string, delimiter: string) {
  let end = text.length;
  while (`\n ${delimiter}`.includes(text.charAt(end - 1))) end--;
  const lineEnd = text.indexOf("\n", end);
  return lineEnd < 0 ? text.length : lineEnd;
}

/** The parser leaves the quotes on a cell that has spaces after them. */
const textOfCell = (cell: string) => unguard(cell.replace(/^"(.*)"[ \t]+$/s, "$1").trim());

function toRow(texts: string[], at: number, { columns }: ReturnType<typeof findHeader>) {
  const row: Row = { at, cells: {} };
  for (const [index, column] of columns.entries()) if (column) row.cells[column] = texts[index];
  if (texts.slice(columns.length).some(Boolean))
    row.fault = "Satırda başlıktan fazla hücre var. İçinde ayırıcı geçen metni tırnak içine alın";
  return row;
}

/** Reads CSV or TSV. */
export function readTable(text: string): GameFile {
  const header = findHeader(text);
  const options = optionsFor(header.delimiter);
  const rows: Row[] = [];
  let line = header.line;
  let passedOver = 0;

  function take({ record, raw }: { record: string[]; raw: string }) {
    const lines = countLines(record.join(""));
    // A quote that was left open swallows the rows up to the next one.
    const isSuspect = lines > 1 && record.some((cell) => cell.startsWith('"') && cell.includes("\n"));
    if (isSuspect && !tryParse(raw, { ...options, relax_quotes: false })) throw FILE_FAULTS.openQuote(line);

    const texts = record.map(textOfCell);
    // Lists that were pasted together repeat the header.
    const isHeader = header.columns.every(
      (column, index) => !column || record[index] === header.headers[index],
    );
    if (isHeader || !texts.some(Boolean)) passedOver++;
    else rows.push(toRow(texts, line, header));
    if (Math.max(rows.length, passedOver - 1) > MAX_IMPORT_ROWS) throw FILE_FAULTS.tooManyRows();
    line += lines;
  }

  const rowsText = text.slice(header.start, endOfRows(text, header.delimiter));
  try {
    // The types don't know that `raw` changes what a record is.
    parse(rowsText, { ...options, raw: true, on_record: (parsed) => void take(parsed as never) });
  } catch (error) {
    throw error instanceof CsvError ? FILE_FAULTS.openQuote(line) : error;
  }
  return { unit: "line", rows, unknownHeaders: unknownAmong(header.headers) };
}
