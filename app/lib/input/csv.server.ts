import { stringify } from "csv-stringify/sync";
import type { ReadableStream } from "node:stream/web";
import { dayOf } from "./days";
import { formatDay } from "./format";

/** The guard's own apostrophe is included, so that text that starts with one is read back unchanged. */
const FORMULA_START = /^\s*['=+\-@＝＋－＠#]|^[\t\r\n]/;
const TRUTH_VALUE = /^\s*(true|false|doğru|yanl[ıi]ş)\s*$/i;
const WORD_IN_A_NUMBER =
  /^(e|t|tl|[ap]m|(oca|şub|mar|nis|may|haz|tem|ağu|eyl|eki|kas|ara|jan|feb|apr|jun|jul|aug|sep|oct|nov|dec)\p{L}{0,6})$/iu;

/** Such as 007, 1/2, 1e5 or 5 Mart. */
const readsAsNumberOrDate = (text: string) =>
  /\d/.test(text) && (text.match(/\p{L}+/gu) ?? []).every((word) => WORD_IN_A_NUMBER.test(word));

/** Whether a spreadsheet would take the text for something other than text. */
const needsGuard = (text: string) =>
  FORMULA_START.test(text) || TRUTH_VALUE.test(text) || readsAsNumberOrDate(text);

const guard = (text: string) => (needsGuard(text) ? `'${text}` : text);

/** Undoes the guard of a cell that `toCsv` wrote. Any other apostrophe, as in 'Tis, belongs to the text. */
export const unguard = (cell: string) =>
  cell.startsWith("'") && needsGuard(cell.slice(1)) ? cell.slice(1) : cell;

type Rows = (string | number | Date)[][];

const DELIMITER = ";";
const LINE_END = "\r\n";
const numberCell = (value: number | "") => String(value).replace(".", ",");

/** More rows for a file that `toCsv` began. */
export const toCsvLines = (rows: Rows) =>
  stringify(rows, {
    delimiter: DELIMITER,
    record_delimiter: LINE_END,
    // A spreadsheet that splits at commas or tabs must not find the start of a formula inside a cell.
    quoted_match: /[\t\r\n]|,(?!\d+$)/,
    cast: {
      string: guard,
      number: numberCell,
      date: (value) => formatDay(dayOf(value.getTime())),
    },
  });

/** One cell as `toCsvLines` writes it. A long file that repeats a few texts can write each of them once. */
export const toCsvCell = (value: string | Date) => toCsvLines([[value]]).slice(0, -LINE_END.length);

/** A line of numbers, after cells from `toCsvCell`. */
export const toCsvLine = (cells: string[], numbers: (number | "")[]) =>
  [...cells, ...numbers.map(numberCell)].join(DELIMITER) + LINE_END;

/** CSV as Turkish Excel opens it: BOM, semicolons, CRLF and decimal commas. Text stays text; a Date is its day. */
export const toCsv = (rows: Rows) => `\uFEFF${toCsvLines(rows)}`;

export const csvDownload = (fileName: string, body: string | ReadableStream) =>
  new Response(body as BodyInit, {
    headers: {
      "Content-Type": "text/csv; charset=utf-8",
      "Content-Disposition": `attachment; filename="${fileName.replace(/[^\w.-]/g, "_")}"`,
    },
  });

/** A label as files spell it: 'Oyun Üstü' is 'Oyun üstü'. Programs read those cells, so they don't follow the panel's capitals. */
export const fileSpelling = (label: string) => label.replace(/ .*/, (rest) => rest.toLocaleLowerCase("tr"));
