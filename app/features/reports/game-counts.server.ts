import { sql } from "kysely";
import { LRUCache } from "lru-cache";
import { db, foreignWriteMark } from "~db/store";
import { addDays, monthOf, today } from "~/lib/input/days";
import { cached } from "~/lib/runtime/cache.server";
import type { PlayCounts, Subject } from "./report";
import { inSlices, rowsOf } from "./slices.server";

type Sums = (PlayCounts & { id: string })[];

/**
 * Summing past days is most of a long report's work, and only another program can change them. This holds the sums of
 * two years, by month.
 */
const getPastMonths = cached(foreignWriteMark, () => new LRUCache<string, Sums>({ max: 30 }));

async function readSums(games: { id: string }[], days: string[]) {
  const sums: Sums = [];
  for await (const slice of inSlices(games, days.length)) {
    const rows = await db
      .selectFrom("game_days")
      .select([
        "game_id as id",
        sql<number>`sum(plays)`.as("plays"),
        sql<number>`sum(api_plays)`.as("apiPlays"),
      ])
      .where(rowsOf("game_id", slice, days))
      .groupBy("game_id")
      .execute();
    sums.push(...rows);
  }
  return sums;
}

/** Sums for each past month of the range, or the part of it that is in the range, and for the latest days. */
async function* sumsByMonth(games: { id: string }[], days: string[]) {
  // A count from just before midnight can be stored just after it.
  const yesterday = addDays(today(), -1);
  const past = days.filter((day) => day < yesterday);
  for (const month of new Set(past.map(monthOf))) {
    const part = past.filter((day) => day.startsWith(month));
    const key = [part[0], part.length].join();
    const pastMonths = await getPastMonths();
    const sums = pastMonths.get(key) ?? (await readSums(games, part));
    pastMonths.set(key, sums);
    yield sums;
  }
  if (past.length < days.length) yield readSums(games, days.slice(past.length));
}

/** The games that were played on these days, the most played first. */
export async function sumPlays(days: string[]): Promise<(Subject & PlayCounts)[]> {
  const { rows } = await sql<{ id: string; name: string; deleted: number }>`
    select id, title as name, deleted_at is not null as deleted from games order by id`.execute(db);
  const games = new Map(
    rows.map(({ id, name, deleted }) => [
      id,
      { id, name, isDeleted: Boolean(deleted), plays: 0, apiPlays: 0 },
    ]),
  );

  for await (const sums of sumsByMonth(rows, days)) {
    for (const { id, plays, apiPlays } of sums) {
      const game = games.get(id);
      // It was added while this report was being made.
      if (!game) continue;
      game.plays += plays;
      game.apiPlays += apiPlays;
    }
  }
  return [...games.values()]
    .filter(({ plays, apiPlays }) => plays + apiPlays > 0)
    .sort((a, b) => b.plays - a.plays || b.apiPlays - a.apiPlays);
}
