// A day's earnings follow the terms that held when it ended. They are stored before any term changes.
import { sql } from "kysely";
import { db } from "~db/store";
import type { Row } from "~db/tables";
import { write, type Writer } from "~db/write";
import { dayOf, monthOf, today } from "~/lib/input/days";
import { lengthOf } from "~/lib/input/range";
import { sum } from "~/lib/sum";

const MONTHS_SHOWN = 12;

/** The days on which anything was counted for a campaign, the oldest first. */
export const deliveryByDay = (campaignId: string, since = "", reader = db) =>
  reader
    .selectFrom("campaign_days")
    .select(["day", db.fn.sum<number>("impressions").as("impressions")])
    .where("campaign_id", "=", campaignId)
    .where("day", ">=", since)
    .groupBy("day")
    .orderBy("day")
    .execute();

/**
 * A campaign's earnings on the days before `until` that aren't stored yet. What is left of the price is spread over
 * what is left of the goal, or without a goal over the days on which the campaign can still be shown.
 */
async function openDaysOf(campaign: Row<"campaigns">, reader: typeof db, until = "9999") {
  const { goal_impressions: goal, closed_day: closedDay } = campaign;
  const range = { from: dayOf(campaign.starts_at), to: dayOf(campaign.ends_at - 1) };
  let left = goal ?? lengthOf(range);
  let unearned = Math.max(0, (campaign.price ?? 0) - campaign.closed_lira);
  const days = (await deliveryByDay(campaign.id, "", reader)).filter(({ day }) => day < until);
  const open = [];
  for (const { day, impressions } of days) {
    // A page left open can count an impression after the campaign's last day, which earns nothing.
    const earnsDay = impressions > 0 && day >= range.from && day <= range.to;
    const part = Math.min(left, goal ? impressions : Number(earnsDay));
    if (day > closedDay) {
      const lira = part && (unearned * part) / left;
      open.push({ day, lira });
      unearned -= lira;
    }
    left -= part;
  }
  return { open, impressions: sum(days.map((day) => day.impressions)) };
}

/** The campaigns with impressions whose earnings aren't stored yet, deleted ones included. */
const listUnclosed = (reader = db) =>
  reader.selectFrom("campaigns").selectAll().whereRef("impressions", ">", "closed_impressions").execute();

/** Stores the earnings of every day that has ended. */
export async function closeBooks(writer: Writer) {
  for (const campaign of await listUnclosed(writer)) {
    const { open, impressions } = await openDaysOf(campaign, writer, today());
    for (const { day, lira } of open.filter(({ lira }) => lira > 0))
      await sql`insert into earnings values (${day}, ${lira}) on conflict do update set lira = lira + excluded.lira`.execute(
        writer,
      );
    if (impressions === campaign.closed_impressions) continue;
    await writer
      .updateTable("campaigns")
      .set({
        closed_day: open.at(-1)?.day,
        closed_impressions: impressions,
        closed_lira: campaign.closed_lira + sum(open.map(({ lira }) => lira)),
      })
      .where("id", "=", campaign.id)
      .execute();
  }
}

/** Runs as a chore, so that few days are left to work out on reading. */
export const closePastDays = () => write(closeBooks);

/** A day can have several rows. Today's earnings are not yet final. */
export async function listEarnings() {
  const days = await db.selectFrom("earnings").selectAll().execute();
  for (const campaign of await listUnclosed()) days.push(...(await openDaysOf(campaign, db)).open);
  return days.filter(({ lira }) => lira > 0);
}

/** The latest months in which anything was earned, the latest first. */
export async function earningsByMonth() {
  const months = new Map<string, number>();
  for (const { day, lira } of await listEarnings())
    months.set(monthOf(day), (months.get(monthOf(day)) ?? 0) + lira);
  return [...months]
    .map(([month, lira]) => ({ month, lira }))
    .sort((a, b) => b.month.localeCompare(a.month))
    .slice(0, MONTHS_SHOWN);
}
