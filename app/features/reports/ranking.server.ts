// Sums a list over a report's days, and ranks it.
import { setImmediate as nextTurn } from "node:timers/promises";
import { onlyNames, readFigures, type Counted } from "~/features/counts/spans.server";
import { addDays } from "~/lib/input/days";
import { fold } from "~/lib/input/fold";
import type { Range } from "~/lib/input/range";
import { chunksOf } from "~/lib/runtime/chunks";

export interface Listed {
  counted: Counted;
  /** Its names are search terms, which are one row if the search takes them for the same. */
  isTerms?: boolean;
}

/** `count` and `extra` are of the report's days, and `now` is the count of those of them that are compared. */
export interface Sum {
  name: string;
  count: number;
  extra: number;
  now: number;
}

export const newSum = (name: string): Sum => ({ name, count: 0, extra: 0, now: 0 });

export function add(sum: Sum, more: Sum) {
  sum.count += more.count;
  sum.extra += more.extra;
  sum.now += more.now;
  return sum;
}

/** `compared` is the beginning of the range. */
export async function sumList(counted: Counted, range: Range, compared = range) {
  const sums = new Map<string, Sum>();
  for (const part of [compared, { ...range, from: addDays(compared.to, 1) }])
    await readFigures(counted, part, (name, count, extra) => {
      let sum = sums.get(name);
      if (!sum) sums.set(name, (sum = newSum(name)));
      sum.count += count;
      sum.extra += extra;
      if (part === compared) sum.now += count;
    });
  return [...sums.values()];
}

/** From this many names on, looking a few of them up day by day is quicker than reading them all. */
const LONG_LIST = 1000;

/** Gives the earlier count of each name that is shown. Search terms are found in any spelling. */
export async function loadEarlier(
  { counted, isTerms }: Listed,
  range: Range,
  shown: string[],
  total: number,
) {
  const keyOf = isTerms ? fold : (name: string) => name;
  const counts = new Map(shown.map((name) => [keyOf(name), 0]));
  const looksUp = total >= LONG_LIST && !isTerms;
  await readFigures(looksUp ? onlyNames(counted, shown) : counted, range, (name, count) => {
    const key = keyOf(name);
    const sum = counts.get(key);
    if (sum !== undefined) counts.set(key, sum + count);
  });
  return (name: string) => counts.get(keyOf(name)) ?? 0;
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

/** Each term gets its most frequent spelling. */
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
