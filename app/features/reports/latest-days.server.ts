// The dashboard's figures.
import { sql } from "kysely";
import { db } from "~db/store";
import { earningsOfMonth } from "~/features/ads/campaigns/earnings.server";
import { addDays, hourOf, monthOf, today } from "~/lib/input/days";

async function visitorsOn(day: string) {
  const row = await db.selectFrom("site_days").select("visitors").where("day", "=", day).executeTakeFirst();
  return row?.visitors ?? 0;
}

/** Unknown if the day's hours don't add up to its total, as before counting by the hour began. */
async function visitorsBefore(hour: number, day: string, total: number) {
  const { all, early } = await db
    .selectFrom("site_hours")
    .select([
      sql<number>`total(visitors)`.as("all"),
      sql<number>`total(visitors) filter (where cast(hour as integer) < ${hour})`.as("early"),
    ])
    .where("day", "=", day)
    .executeTakeFirstOrThrow();
  return all >= total ? early : undefined;
}

/** Today is compared with yesterday by the hours that have ended, and yesterday with the whole day before. */
export async function getLatestFigures() {
  const day = today();
  const hour = hourOf(Date.now());
  const yesterday = addDays(day, -1);
  const dayBefore = addDays(day, -2);
  const { first } = await db
    .selectFrom("site_days")
    .select(db.fn.min<string | null>("day").as("first"))
    .executeTakeFirstOrThrow();
  // Counting began partway through the first day.
  const isWhole = (earlier: string) => first !== null && earlier > first;

  const visitors = { today: await visitorsOn(day), yesterday: await visitorsOn(yesterday) };
  const now = await visitorsBefore(hour, day, visitors.today);
  const before = await visitorsBefore(hour, yesterday, visitors.yesterday);
  const isComparable = hour > 0 && isWhole(yesterday) && now !== undefined && before !== undefined;
  const { month, lira } = await earningsOfMonth(monthOf(day));
  return {
    ...visitors,
    sameHours: isComparable ? { until: hour, now, before } : undefined,
    dayBefore: isWhole(dayBefore) ? await visitorsOn(dayBefore) : undefined,
    month,
    lira,
  };
}

export type LatestFigures = Awaited<ReturnType<typeof getLatestFigures>>;
