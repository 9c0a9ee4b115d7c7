import { CsvError } from "csv-parse";
import { parse } from "csv-parse/sync";
import { unguard } from "~/lib/input/csv.server";
import { createTable, scoreAsHeader } from "./columns.server";
import { FILE_FAULTS } from "./file-faults";
import { HEADER_SEARCH_ROWS, type GameFile } from "./transfer";

const DELIMITERS = [";", "\t", ","];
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
  const lines = text.slice(0, HEADER_SEARCH_CHARS).split("\n", HEADER_SEARCH_ROWS);
  const candidates = [];
  let start = 0;
  for (const [index, line] of lines.entries()) {
    for (const delimiter of DELIMITERS) {
      const headers = tryParse(line, optionsFor(delimiter)) ?? [];
      const known = scoreAsHeader(headers);
      if (known > 0) candidates.push({ line: index + 1, start, delimiter, headers, known });
    }
    if (candidates.some(({ known }) => known > 1)) break;
    start += line.length + 1;
  }
  const [best] = candidates.sort((a, b) => b.known - a.known || b.headers.length - a.headers.length);
  if (!best) throw FILE_FAULTS.noHeader();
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

/** Reads CSV or TSV. */
export function readTable(text: string): GameFile {
  const header = findHeader(text);
  const options = optionsFor(header.delimiter);
  const table = createTable(header.headers.map(textOfCell), header.line);

  function take({ record, raw }: { record: string[]; raw: string }) {
    // A quote that was left open swallows the rows up to the next one.
    const isSuspect = record.some((cell) => cell.startsWith('"') && cell.includes("\n"));
    if (isSuspect && !tryParse(raw, { ...options, relax_quotes: false }))
      throw FILE_FAULTS.openQuote(table.nextNumber());
    table.take(record.map(textOfCell));
  }

  const rowsText = text.slice(header.start, endOfRows(text, header.delimiter));
  try {
    // The types don't know that `raw` changes what a record is.
    parse(rowsText, { ...options, raw: true, on_record: (parsed) => void take(parsed as never) });
  } catch (error) {
    throw error instanceof CsvError ? FILE_FAULTS.openQuote(table.nextNumber()) : error;
  }
  return table.file;
}
