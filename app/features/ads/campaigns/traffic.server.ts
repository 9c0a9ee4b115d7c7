import { db } from "~db/store";
import { addDays, today } from "~/lib/input/days";
import { cached } from "~/lib/runtime/cache.server";
import { HISTORY_DAYS_USED } from "./inventory";
import { trafficOf } from "./traffic";

async function readTraffic(until: string) {
  const rows = await db
    .selectFrom("site_hours")
    .select(["day", "hour", "inventory"])
    .where("day", ">=", addDays(until, -HISTORY_DAYS_USED - 1))
    .where("day", "<", until)
    .orderBy("day")
    .execute();
  const days = new Map(rows.map(({ day }) => [day, Array<number>(24).fill(0)]));
  for (const { day, hour, inventory } of rows) days.get(day)?.splice(Number(hour), 1, inventory);
  // Counting may have begun at any hour of the first day.
  return trafficOf([...days].slice(1).map(([day, hours]) => ({ day, hours })));
}

/** Traffic is learned from finished days, so it changes only at midnight. */
export const getTraffic = cached(today, readTraffic);
