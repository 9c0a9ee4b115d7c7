import { sql } from "kysely";
import { db } from "~db/connection";
import { LEFT_OUT_LABELS, type LeftOutReason } from "~/features/counts/count";
import type { Range } from "./range";
import type { PlayCounts, Subject } from "./report";
import { inSlices, rowsOf } from "./slices.server";

const within = ({ from, to }: Range) => sql<boolean>`day between ${from} and ${to}`;

export async function visitsByDay(range: Range) {
  const rows = await db
    .selectFrom("site_days")
    .select(["day", "visitors", "plays", "api_plays as apiPlays"])
    .where(within(range))
    .execute();
  return new Map(rows.map((row) => [row.day, row]));
}

export async function sumLeftOut(range: Range) {
  const rows = await db
    .selectFrom("left_out_days")
    .select(["reason", sql<number>`sum(count)`.as("count")])
    .where(within(range))
    .groupBy("reason")
    .execute();
  return (Object.keys(LEFT_OUT_LABELS) as LeftOutReason[]).map((reason) => ({
    reason,
    count: rows.find((row) => row.reason === reason)?.count ?? 0,
  }));
}

/** The games that were played on these days, the most played first. */
export async function sumPlays(days: string[]) {
  const { rows: games } = await sql<{ id: string; name: string; deleted: number }>`
    select id, title as name, 0 as deleted from games
    union all select id, title, 1 from deleted_games order by id`.execute(db);

  const played: (Subject & PlayCounts)[] = [];
  for await (const slice of inSlices(games, days.length)) {
    const rows = await db
      .selectFrom("game_days")
      .select(["game_id", sql<number>`sum(plays)`.as("plays"), sql<number>`sum(api_plays)`.as("apiPlays")])
      .where(rowsOf("game_id", slice, days))
      .groupBy("game_id")
      .execute();
    const byId = new Map(rows.map(({ game_id, ...counts }) => [game_id, counts]));
    for (const { id, name, deleted } of slice) {
      const counts = byId.get(id);
      if (counts) played.push({ id, name, isDeleted: Boolean(deleted), ...counts });
    }
  }
  return played.sort((a, b) => b.plays - a.plays || b.apiPlays - a.apiPlays);
}
