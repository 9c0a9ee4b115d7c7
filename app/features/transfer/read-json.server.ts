import { printParseErrorCode, visit, type JSONPath, type JSONVisitor } from "jsonc-parser";
import { isObject } from "~/lib/validation.server";
import { columnOf, unknownAmong } from "./columns.server";
import { FILE_FAULTS } from "./file-faults";
import { countLines, MAX_IMPORT_ROWS, type Column, type GameFile, type Row } from "./transfer";

const MAX_NESTED_VALUES = 5 * MAX_IMPORT_ROWS;
const MAX_DEPTH = 100;
const MAX_VALUES = 30 * MAX_IMPORT_ROWS;

/** A table's title may start with a bracket too, as in "[Taslak] Oyunlar". */
export const looksLikeJson = (text: string) => /^\s*(\/[/*].*\n\s*){0,20}(\{|\[\s*[[{\]"/])/.test(text);

/** JSON.parse often names no place for a fault, and millions of tiny values would fill the memory. */
function parseJson(text: string): unknown {
  let [nested, values] = [0, 0];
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

function toRow(record: unknown, at: number, columns: Map<string, Column | undefined>): Row {
  if (typeof record === "string") return { at, cells: { title: record.trim() } };
  if (!isObject(record)) return { at, cells: {}, fault: "Kayıt bir JSON nesnesi olmalı" };

  const row: Row = { at, cells: {} };
  const nameOf: Partial<Record<Column, string>> = {};
  for (const [name, value] of Object.entries(record)) {
    // Every record repeats the same few names.
    if (!columns.has(name)) columns.set(name, columnOf(name));
    const column = columns.get(name);
    if (!column || value === null) continue;
    if (nameOf[column]) throw FILE_FAULTS.sameColumn(nameOf[column], name);
    nameOf[column] = name;
    // A converter writes the title 777 as a number.
    row.cells[column] = typeof value === "string" || typeof value === "number" ? String(value).trim() : value;
  }
  return row;
}

/** Reads an array of games, or the API's answer that holds one. */
export function readJsonList(text: string): GameFile {
  const json = parseJson(text);
  const records = isObject(json) ? json.data : json;
  if (!Array.isArray(records)) throw FILE_FAULTS.noJsonList();
  if (records.length > MAX_IMPORT_ROWS) throw FILE_FAULTS.tooManyRows();

  const columns = new Map<string, Column | undefined>();
  const rows = records.map((record, index) => toRow(record, index + 1, columns));
  return { unit: "record", rows, unknownHeaders: unknownAmong([...columns.keys()]) };
}
