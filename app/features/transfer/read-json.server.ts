import { LRUCache } from "lru-cache";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { chunksOf } from "~/lib/chunks";
import { isObject } from "~/lib/validation.server";
import { columnOf, unknownAmong } from "./columns.server";
import { FILE_FAULTS } from "./file-faults";
import { countLines, MAX_IMPORT_ROWS, type Column, type GameFile, type Row } from "./transfer";

const RECORDS_PER_TURN = 1000;
const MAX_NESTED_VALUES = 5 * MAX_IMPORT_ROWS;
const MAX_VALUES = 30 * MAX_IMPORT_ROWS;

/** A table's title may start with a bracket too, as in "[Taslak] Oyunlar". */
export const looksLikeJson = (text: string) => /^\s*(\/[/*].*\n\s*){0,20}(\{|\[\s*[[{\]"/])/.test(text);

/**
 * Millions of tiny values would take many times the file's size in memory, so they are counted before
 * parsing. This also finds a comment or a trailing comma, for which JSON.parse names no place.
 */
function checkOutline(text: string) {
  const faultAt = (at: number) => FILE_FAULTS.badJson(countLines(text.slice(0, at)));
  let [nested, values, lastAt, isInString] = [0, 0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (char === "\\") at++;
    else if (char === '"') isInString = !isInString;
    else if (isInString && char === "\n") throw faultAt(at);
    else if (isInString || char <= " ") continue;
    else if (char === ",") values++;
    else if (char === "{" || char === "[") nested++;
    else if (char === "/") throw faultAt(at);
    else if ((char === "}" || char === "]") && text[lastAt] === ",") throw faultAt(lastAt);
    lastAt = at;
  }
  if (nested > MAX_NESTED_VALUES || values > MAX_VALUES) throw FILE_FAULTS.tooManyRows();
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /at position (\d+)/.exec(String(error))?.[1];
    throw FILE_FAULTS.badJson(position ? countLines(text.slice(0, Number(position))) : undefined);
  }
}

/** Every record repeats the same few names. */
const columnsByName = new LRUCache<string, { column?: Column }>({
  maxSize: 10_000,
  sizeCalculation: (_, name) => name.length + 1,
  memoMethod: (name) => ({ column: columnOf(name) }),
});

function toRow(record: unknown, at: number, names: Set<string>): Row {
  if (typeof record === "string") return { at, cells: { title: record.trim() } };
  if (!isObject(record)) return { at, cells: {}, fault: "Kayıt bir JSON nesnesi olmalı" };

  const row: Row = { at, cells: {} };
  const nameOf: Partial<Record<Column, string>> = {};
  for (const [name, value] of Object.entries(record)) {
    names.add(name);
    const { column } = columnsByName.memo(name);
    if (!column || value === null) continue;
    if (nameOf[column]) throw FILE_FAULTS.sameColumn(nameOf[column], name);
    nameOf[column] = name;
    // A converter writes the title 777 as a number.
    row.cells[column] = typeof value === "string" || typeof value === "number" ? String(value).trim() : value;
  }
  return row;
}

/** Reads an array of games, or the API's answer that holds one. */
export async function readJsonList(text: string): Promise<GameFile> {
  checkOutline(text);
  await letOthersRun();
  const json = parseJson(text);
  const records = isObject(json) ? json.data : json;
  if (!Array.isArray(records)) throw FILE_FAULTS.noJsonList();
  if (records.length > MAX_IMPORT_ROWS) throw FILE_FAULTS.tooManyRows();

  const rows: Row[] = [];
  const names = new Set<string>();
  for (const chunk of chunksOf(records, RECORDS_PER_TURN)) {
    await letOthersRun();
    for (const record of chunk) rows.push(toRow(record, rows.length + 1, names));
  }
  return { unit: "record", rows, unknownHeaders: unknownAmong([...names]) };
}
