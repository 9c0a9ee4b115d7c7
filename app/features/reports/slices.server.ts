import { sql } from "kysely";
import { setImmediate as nextTurn } from "node:timers/promises";
import { isOneOf } from "~db/tables";
import { chunksOf } from "~/lib/runtime/chunks";

/** About five milliseconds of SQLite's time, during which no request is served. */
const ROWS_PER_SLICE = 12_000;

/** Gives the items a few at a time, and lets waiting visitors be served in between. */
export async function* inSlices<Item>(items: Item[], rowsPerItem: number) {
  for (const slice of chunksOf(items, Math.ceil(ROWS_PER_SLICE / rowsPerItem))) {
    await nextTurn();
    yield slice;
  }
}

/**
 * The rows of some ads or games, which must be neighbours in the order of ids. The day tables are keyed by
 * day and then id, so naming each day lets SQLite jump to these rows instead of reading the whole range.
 */
export const rowsOf = (column: "ad_id" | "game_id", subjects: { id: string }[], days: string[]) =>
  sql<boolean>`${isOneOf("day", days)}
    and ${sql.ref(column)} between ${subjects[0]?.id} and ${subjects.at(-1)?.id}`;
