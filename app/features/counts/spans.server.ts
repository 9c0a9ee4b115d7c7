// Sums what was counted by day over any range. A year of a large site has millions of rows, so the sums of past spans
// of days are stored too. They are only a copy: a span that is missing is summed from its days.
import { sql, type RawBuilder } from "kysely";
import { setImmediate as nextTurn } from "node:timers/promises";
import { db } from "~db/store";
import { isOneOf } from "~db/tables";
import { write, type Writer } from "~db/write";
import { addDays, DAY_MS, today } from "~/lib/input/days";
import { daysOf, lengthOf, type Range } from "~/lib/input/range";
import type { AudienceKind } from "./audience";

/** Two figures for each name: impressions and clicks, plays here and through the API, or visits and their players. */
type Figures = [name: string, count: number, extra: number];

export interface Counted {
  /** Selects `day`, `name`, `count` and `extra`. */
  rows: RawBuilder<unknown>;
  /** The name under which its spans are stored, if they are. */
  storedAs?: string;
}

export const audienceRows = (kind: AudienceKind) =>
  sql`select day, name, count, players as extra from audience_days where kind = ${kind}`;

/** Each day's impressions and clicks, under a name such as 2026-03-09, or "2026-03-09 api" for the API's. */
export const adDayRows = (table: RawBuilder<unknown>) =>
  sql`select day, day || iif(slot = 'api', ' api', '') as name, impressions as count, clicks as extra from ${table}`;

const SUMMED = {
  source: audienceRows("source"),
  landing: audienceRows("landing"),
  campaign: audienceRows("campaign"),
  missing: audienceRows("missing"),
  games: sql`select day, game_id as name, plays as count, api_plays as extra from game_days`,
  ads: sql`select day, ad_id as name, impressions as count, clicks as extra from ad_days where slot <> 'api'`,
  apiAds: sql`select day, ad_id as name, impressions as count, clicks as extra from ad_days where slot = 'api'`,
  slots: sql`select day, slot as name, impressions as count, clicks as extra from ad_days where slot <> 'api'`,
  adDays: adDayRows(sql`ad_days`),
  // The table is keyed by campaign first.
  campaigns: sql`select day, campaign_id as name, impressions as count, clicks as extra from campaign_days
    where campaign_id in (select id from campaigns)`,
};

/**
 * The lists whose spans are stored. A changed query needs a migration that deletes its spans. Search terms aren't among
 * them, because those are deleted when they get old.
 */
export const summed = (list: keyof typeof SUMMED): Counted => ({ storedAs: list, rows: SUMMED[list] });

export const onlyNames = ({ rows }: Counted, names: string[]): Counted => ({
  rows: sql`select * from (${rows}) where ${isOneOf("name", names)}`,
});

/** In days. Each is a multiple of the next, and begins on a day whose number it divides. */
const SPAN_LENGTHS = [64, 16, 4];

const numberOf = (day: string) => Date.parse(day) / DAY_MS;

/** Cuts a range wherever a span of that length begins. */
function* cut({ from, to }: Range, length: number): Generator<Range> {
  while (from <= to) {
    const last = addDays(from, length - 1 - (numberOf(from) % length));
    yield { from, to: last < to ? last : to };
    from = addDays(last, 1);
  }
}

/** Some rows as JSON. They are in columns, because an array for each row would take twice as long to read. */
type Piece = [names: string[], counts: number[], extras: number[]];

async function readDays({ rows }: Counted, range: Range) {
  // Naming each day lets SQLite jump to the wanted rows within it.
  const result = await sql<{ piece: string }>`
    select concat('[', json_group_array(name), ',', json_group_array(count), ',', json_group_array(extra), ']') as piece
    from (${rows}) where ${isOneOf("day", daysOf(range))}`.execute(db);
  return result.rows[0]?.piece ?? "[[],[],[]]";
}

const readSpan = ({ storedAs }: Counted, { from, to }: Range) =>
  storedAs === undefined
    ? undefined
    : db
        .selectFrom("span_sums")
        .select("sums")
        .where(sql<boolean>`(last_day, first_day, list) = (${to}, ${from}, ${storedAs})`)
        .executeTakeFirst();

/** A list whose spans aren't stored has few rows in a day, and this many days of it are read at once. */
const UNSTORED_DAYS_AT_ONCE = 16;
/** Visitors are served after each piece that is longer than this. */
const SHORT_PIECE_CHARS = 10_000;

async function* readPieces(counted: Counted, range: Range, lengths: number[]): AsyncGenerator<string> {
  const [length = 1, ...shorter] = lengths;
  for (const piece of cut(range, length)) {
    const span = lengthOf(piece) === length ? await readSpan(counted, piece) : undefined;
    if (span) yield span.sums;
    else if (shorter.length > 0) yield* readPieces(counted, piece, shorter);
    else yield await readDays(counted, piece);
  }
}

/** Calls `use` with the range's figures. A name can come many times. */
export async function readFigures(counted: Counted, range: Range, use: (...figures: Figures) => void) {
  const lengths = counted.storedAs ? SPAN_LENGTHS : [UNSTORED_DAYS_AT_ONCE];
  for await (const piece of readPieces(counted, range, lengths)) {
    const [names, counts, extras] = JSON.parse(piece) as Piece;
    names.forEach((name, index) => use(name, counts[index] ?? 0, extras[index] ?? 0));
    if (piece.length > SHORT_PIECE_CHARS) await nextTurn();
  }
}

export async function sumByName(counted: Counted, range: Range) {
  const sums = new Map<string, Figures>();
  await readFigures(counted, range, (name, count, extra) => {
    const sum = sums.get(name);
    if (!sum) return sums.set(name, [name, count, extra]);
    sum[1] += count;
    sum[2] += extra;
  });
  return [...sums.values()];
}

/** Part of storing counts, which can be of a summed day if the clock has been set back. */
export const dropSpansFrom = (writer: Writer, day: string) =>
  sql`delete from span_sums where last_day >= ${day}`.execute(writer);

/** A chore. The short spans come first, because the longer ones are summed from them. */
export async function storePastSpans() {
  // A count from just before midnight can be stored just after it.
  const yesterday = addDays(today(), -1);
  const days = await db.selectFrom("site_days").select("day").execute();
  const spans = await db.selectFrom("span_sums").select(["list", "first_day", "last_day"]).execute();
  const done = new Set(spans.map(({ list, first_day, last_day }) => list + first_day + last_day));
  for (const length of SPAN_LENGTHS.toReversed())
    for (const from of new Set(days.map(({ day }) => addDays(day, -(numberOf(day) % length))))) {
      const to = addDays(from, length - 1);
      for (const list of Object.keys(SUMMED) as (keyof typeof SUMMED)[]) {
        if (to >= yesterday || done.has(list + from + to)) continue;
        const rows = await sumByName(summed(list), { from, to });
        const sums = JSON.stringify([0, 1, 2].map((column) => rows.map((row) => row[column])));
        const span = { list, first_day: from, last_day: to, sums };
        await write((writer) => writer.replaceInto("span_sums").values(span).execute());
        await nextTurn();
      }
    }
}
