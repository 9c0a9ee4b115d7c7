// A campaign has earned its price times the part that it has delivered. A month gets what was earned by its end, less
// what the earlier months hold. Sums are in kuruş, so that they add up exactly.
import { sql } from "kysely";
import * as z from "zod";
import { db } from "~db/store";
import type { Row } from "~db/tables";
import { write, type Writer } from "~db/write";
import { serverState } from "~/features/state/state.server";
import { groupBy } from "~/lib/group-by";
import { addDays, dayOf, firstOfNextMonth, monthOf, today } from "~/lib/input/days";
import { lengthOf } from "~/lib/input/range";
import { sum } from "~/lib/sum";

/** The first month that isn't closed. */
const openMonth = serverState("openMonth", z.string());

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

/** The part that was delivered before `nextMonth`, which is a month's first day. */
async function partDelivered(
  reader: typeof db,
  campaign: Row<"campaigns">,
  nextMonth: string,
  thisDay: string,
) {
  const { id, goal_impressions: goal, deleted_at } = campaign;
  const later = nextMonth > thisDay ? [] : await deliveryByDay(id, nextMonth, reader);
  const impressions = campaign.impressions - sum(later.map((day) => day.impressions));
  if (goal) return Math.min(1, impressions / goal);

  // A deleted campaign's time stands still, so that it doesn't earn the days that it never got.
  const [present = ""] = [thisDay, nextMonth, deleted_at === null ? thisDay : dayOf(deleted_at)].sort();
  const firstDay = dayOf(campaign.starts_at);
  const toCome = { from: present > firstDay ? present : firstDay, to: dayOf(campaign.ends_at - 1) };
  if (impressions === 0 || toCome.from > toCome.to) return Number(impressions > 0);
  const shown = (await deliveryByDay(id, "", reader)).filter(
    ({ day, impressions }) => day < nextMonth && impressions > 0,
  );
  const begun = shown.filter(({ day }) => day >= toCome.from && day <= toCome.to);
  return shown.length / (shown.length + lengthOf(toCome) - begun.length);
}

/** The closed months' rows, and those of the open month and of any that has ended since. */
async function readBooks(reader: typeof db, only?: string) {
  const campaigns = await reader
    .selectFrom("campaigns")
    .selectAll()
    .$if(only !== undefined, (all) => all.where("id", "=", only ?? ""))
    .orderBy("seq")
    .execute();
  let month = (await openMonth.get(reader)) ?? monthOf(dayOf(campaigns[0]?.created_at ?? Date.now()));
  const closed = await reader
    .selectFrom("earnings")
    .selectAll()
    .where("month", "<", month)
    .$if(only !== undefined, (all) => all.where("campaign_id", "=", only ?? ""))
    .orderBy("month")
    .execute();
  const held = new Map<string, number>();
  const hold = ({ campaign_id, kurus }: Row<"earnings">) =>
    held.set(campaign_id, (held.get(campaign_id) ?? 0) + kurus);
  closed.forEach(hold);

  const open: Row<"earnings">[] = [];
  const thisDay = today();
  do {
    const nextMonth = firstOfNextMonth(month);
    for (const campaign of campaigns) {
      const { id, price } = campaign;
      const earned = price
        ? Math.round(100 * price * (await partDelivered(reader, campaign, nextMonth, thisDay)))
        : 0;
      const row = { campaign_id: id, month, kurus: earned - (held.get(id) ?? 0) };
      hold(row);
      if (row.kurus !== 0) open.push(row);
    }
    month = monthOf(nextMonth);
  } while (month <= monthOf(thisDay));
  return { campaigns, closed, open };
}

/** Stores the months that have ended. It comes before any change to a campaign, so they get the terms of their time. */
export async function closeBooks(writer: Writer) {
  const thisMonth = monthOf(today());
  if (((await openMonth.get(writer)) ?? "") >= thisMonth) return;
  const { campaigns, open } = await readBooks(writer);
  if (campaigns.length === 0) return;
  for (const row of open)
    if (row.month < thisMonth) await writer.insertInto("earnings").values(row).execute();
  await openMonth.set(thisMonth, writer);
}

export const closePastMonths = () => write(closeBooks);

/** What each campaign, or only the one with that id, earned in each month. The oldest month comes first. */
async function listEarnings(only?: string) {
  const { campaigns, closed, open } = await readBooks(db, only);
  const byId = new Map(campaigns.map((campaign) => [campaign.id, campaign]));
  return [...closed, ...open].flatMap(({ campaign_id, month, kurus }) => {
    const campaign = byId.get(campaign_id);
    return campaign ? { campaign, month, kurus } : [];
  });
}

const rowsOfMonth = async (month: string) => (await listEarnings()).filter((row) => row.month === month);

const liraOf = (rows: { kurus: number }[]) => sum(rows.map(({ kurus }) => kurus)) / 100;

/** The months in which anything was earned, the latest first. */
export async function earningsByMonth() {
  const byMonth = groupBy(await listEarnings(), ({ month }) => month);
  return [...byMonth].reverse().map(([month, rows]) => ({ month, lira: liraOf(rows) }));
}

/** A month's sum alone. */
export const liraOfMonth = async (month: string) => liraOf(await rowsOfMonth(month));

/** A month's campaigns, the largest sum first. */
export async function earningsOfMonth(month: string) {
  const rows = (await rowsOfMonth(month)).sort((a, b) => b.kurus - a.kurus);
  const lastDay = addDays(firstOfNextMonth(month), -1);
  const shown = await db
    .selectFrom("campaigns")
    .select("id")
    .where(
      sql<boolean>`exists (select 1 from campaign_days where campaign_id = campaigns.id and day between ${month} and ${lastDay})`,
    )
    .execute();
  const shownIds = new Set(shown.map(({ id }) => id));
  const campaigns = rows.map(({ campaign, kurus }) => ({
    id: campaign.id,
    name: campaign.name,
    advertiser: campaign.advertiser,
    range: { from: dayOf(campaign.starts_at), to: dayOf(campaign.ends_at - 1) },
    price: campaign.price,
    isPaid: Boolean(campaign.is_paid),
    isDeleted: campaign.deleted_at !== null,
    isCorrection: kurus < 0 || !shownIds.has(campaign.id),
    lira: kurus / 100,
  }));
  return { month, lira: liraOf(rows), campaigns };
}

/** The campaigns as the API gives them. */
export async function withEarnings<Campaign extends { _id: string }>(campaigns: Campaign[]) {
  const rows = await listEarnings(campaigns.length === 1 ? campaigns[0]?._id : undefined);
  const byCampaign = groupBy(rows, ({ campaign }) => campaign.id);
  return campaigns.map((campaign) => ({
    ...campaign,
    earnings: byCampaign.get(campaign._id)?.map(({ month, kurus }) => ({ month, lira: kurus / 100 })) ?? [],
  }));
}

export const withItsEarnings = async <Campaign extends { _id: string }>(campaign: Campaign) =>
  (await withEarnings([campaign]))[0];
