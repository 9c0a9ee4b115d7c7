import { sql } from "kysely";
import { db } from "~db/connection";
import { LEFT_OUT_LABELS, type LeftOutReason } from "~/features/counts/count";
import type { Range } from "./range";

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
