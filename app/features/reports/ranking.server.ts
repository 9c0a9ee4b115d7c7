// Sums a list over a report's days and the days that they are compared with, and ranks it.
import { setImmediate as nextTurn } from "node:timers/promises";
import { readFigures, type Counted } from "~/features/counts/spans.server";
import { addDays } from "~/lib/input/days";
import { fold } from "~/lib/input/fold";
import type { Range } from "~/lib/input/range";
import { chunksOf } from "~/lib/runtime/chunks";
import type { Compared } from "./comparison";

/** `count` and `extra` are of the report's days, and `now` and `before` are the counts of the compared ones. */
export interface Sum extends Compared<number> {
  name: string;
  count: number;
  extra: number;
}

export const newSum = (name: string): Sum => ({ name, count: 0, extra: 0, now: 0, before: 0 });

export function add(sum: Sum, more: Sum) {
  sum.count += more.count;
  sum.extra += more.extra;
  sum.now += more.now;
  sum.before += more.before;
  return sum;
}

/** Includes the names that only the earlier days have. */
export async function sumList(counted: Counted, range: Range, compared?: Compared<Range>) {
  const sums = new Map<string, Sum>();
  const read = (days: Range, use: (sum: Sum, count: number, extra: number) => void) =>
    readFigures(counted, days, (name, count, extra) => {
      let sum = sums.get(name);
      if (!sum) sums.set(name, (sum = newSum(name)));
      use(sum, count, extra);
    });
  function addToRange(sum: Sum, count: number, extra: number) {
    sum.count += count;
    sum.extra += extra;
  }
  if (!compared) await read(range, addToRange);
  else {
    const { now, before } = compared;
    await read(now, addToRange);
    for (const sum of sums.values()) sum.now = sum.count;
    await read({ from: range.from, to: addDays(now.from, -1) }, addToRange);
    await read({ from: addDays(now.to, 1), to: range.to }, addToRange);
    await read(before, (sum, count) => (sum.before += count));
  }
  return [...sums.values()];
}

/** Folding this many names takes about ten milliseconds, during which no request is served. */
const NAMES_AT_ONCE = 8000;

/** A year can hold 180,000 names. This gives them some at a time, and lets waiting visitors be served in between. */
export async function* inSlices(sums: Sum[]) {
  for (const slice of chunksOf(sums, NAMES_AT_ONCE)) {
    yield slice;
    if (slice.length === NAMES_AT_ONCE) await nextTurn();
  }
}

const byCount = (a: Sum, b: Sum) => b.count - a.count || b.extra - a.extra || (a.name < b.name ? -1 : 1);

/** Terms that the search takes for the same are one row, in their most frequent spelling. */
export async function mergeSpellings(sums: Sum[]) {
  const spellings = new Map<string, Sum[]>();
  for await (const slice of inSlices(sums))
    for (const sum of slice) {
      const key = fold(sum.name);
      const same = spellings.get(key);
      if (same) same.push(sum);
      else spellings.set(key, [sum]);
    }
  return [...spellings.values()].map((same) => same.sort(byCount).reduce(add));
}

/** The first of the ranking, without sorting all of it. */
export async function mostFrequent(sums: Sum[], length: number) {
  const counts = new Float64Array(sums.map(({ count }) => count)).sort();
  const least = counts.at(-length) ?? 0;
  let best: Sum[] = [];
  for await (const slice of inSlices(sums.filter(({ count }) => count >= least)))
    best = [...best, ...slice].sort(byCount).slice(0, length);
  return best;
}
