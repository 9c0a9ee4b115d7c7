import { printParseErrorCode, visit, type JSONPath, type JSONVisitor } from "jsonc-parser";
import { LRUCache } from "lru-cache";
import { isObject } from "~/lib/input/validation.server";
import type { Column } from "./columns";
import { cellsOf, columnsOf, guessesIn, headersToWarnOf, scoreAsHeader } from "./columns.server";
import { FILE_FAULTS } from "./file-faults";
import { MAX_IMPORT_ROWS, type GameFile, type Row } from "./transfer";

const MAX_NESTED_VALUES = 5 * MAX_IMPORT_ROWS;
const MAX_DEPTH = 100;
const MAX_VALUES = 30 * MAX_IMPORT_ROWS;

/** A table's title may start with a bracket too, as in "[Taslak] Oyunlar". */
export const looksLikeJson = (text: string) => /^\s*(\/[/*].*\n\s*){0,20}(\{|\[\s*[[{\]"/])/.test(text);

function countLines(text: string) {
  let lines = 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

/** JSON.parse often names no place for a fault, and millions of tiny values would fill the memory. */
function parseJson(text: string): unknown {
  let nested = 0;
  let values = 0;
  function open(_offset: number, _length: number, _line: number, _column: number, path: () => JSONPath) {
    if (++nested > MAX_NESTED_VALUES) throw FILE_FAULTS.tooManyRows();
    if (path().length > MAX_DEPTH) throw FILE_FAULTS.noJsonList();
  }
  const visitor: JSONVisitor = {
    onObjectBegin: open,
    onArrayBegin: open,
    onSeparator(separator) {
      if (separator === "," && ++values > MAX_VALUES) throw FILE_FAULTS.tooManyRows();
    },
    onError(error, offset) {
      const before = text.slice(0, offset);
      // What is wrong with a missing value is the comma before it.
      throw FILE_FAULTS.badJson(
        countLines(printParseErrorCode(error) === "ValueExpected" ? before.trimEnd() : before),
      );
    },
  };
  visit(text, visitor, { disallowComments: true });
  return JSON.parse(text);
}

/** Reads an array of games, the API's response that holds one, or one object after another as mongoexport writes them. */
export function readJsonList(text: string): GameFile {
  const isObjects = text.trimStart().startsWith("{");
  const json = parseJson(isObjects ? `[${text.replace(/\}(?=[ \t]*\n\s*\{)/g, "},")}]` : text);
  const [only, second] = isObjects && Array.isArray(json) ? json : [];
  const records = isObject(only) && !second && !scoreAsHeader(Object.keys(only)) ? only.data : json;
  if (!Array.isArray(records)) throw FILE_FAULTS.noJsonList();
  if (records.length > MAX_IMPORT_ROWS) throw FILE_FAULTS.tooManyRows();

  const guesses = new Set<string>();
  // Every record repeats the same few names.
  const known = new LRUCache<string, (Column | undefined)[]>({
    max: 100,
    memoMethod(names) {
      const columns = columnsOf(JSON.parse(names));
      for (const guess of guessesIn(JSON.parse(names), columns)) guesses.add(guess);
      return columns;
    },
  });
  const leftOut = new Set<string>();
  function toRow(record: unknown, at: number): Row {
    if (typeof record === "string") return { at, cells: { title: record.trim() } };
    if (!isObject(record)) return { at, cells: {}, fault: "Kayıt bir JSON nesnesi olmalı" };
    const fields = Object.entries(record).filter(([, value]) => value !== null);
    const names = fields.map(([name]) => name);
    const columns = known.memo(JSON.stringify(names));
    for (const [index, name] of names.entries()) if (!columns[index]) leftOut.add(name);
    // A converter writes the title 777 as a number.
    const values = fields.map(([, value]) =>
      typeof value === "string" || typeof value === "number" ? String(value).trim() : value,
    );
    const cells = cellsOf(names, columns, values);
    const written =
      "post_title" in record
        ? fields.map(([name, value]): [string, string] => [name, String(value)])
        : undefined;
    return { at, cells, written };
  }
  const rows = records.map((record, index) => toRow(record, index + 1));
  return {
    unit: "record",
    rows,
    unknownHeaders: headersToWarnOf([...leftOut]),
    guessedHeaders: headersToWarnOf([...guesses]),
  };
}
