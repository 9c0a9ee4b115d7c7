// A campaign is judged only by the time since its delivery was last changed, so a pause that is over isn't held against it.
import { sql } from "kysely";
import { db } from "~db/store";
import type { Writer } from "~db/write";
import { addDays, startOfDay, today } from "~/lib/input/days";
import { sum } from "~/lib/sum";
import { statusOf, type Ad } from "../ad";
import type { Campaign } from "./campaign";
import { deliveryByDay } from "./earnings.server";

/** The fields of campaigns and ads that change nothing about who is shown what. */
const BOOKKEEPING = ["name", "advertiser", "price", "isPaid", "href"];

export const bearsOnDelivery = (changes: object) =>
  Object.keys(changes).some((name) => !BOOKKEEPING.includes(name));

export const judgeAfresh = (writer: Writer, campaignId: string) =>
  sql`update campaigns set changed_at = ${Date.now()}, changed_impressions = impressions where id = ${campaignId}`.execute(
    writer,
  );

const RECENT_DAYS = 7;

/** Since when the campaign has been able to run as it does now, a week at most, and what it has delivered in that time. */
export async function recentDelivery(campaign: Campaign, ads: Ad[]) {
  const firstDay = addDays(today(), -RECENT_DAYS);
  const days = await deliveryByDay(campaign._id, firstDay);
  const { changed_at, changed_impressions } = await db
    .selectFrom("campaigns")
    .select(["changed_at", "changed_impressions"])
    .where("id", "=", campaign._id)
    .executeTakeFirstOrThrow();
  const adStarts = ads
    .filter((ad) => statusOf(ad, Date.now()) === "running")
    .map(({ startsAt }) => (startsAt ? Date.parse(startsAt) : 0));
  const began = Math.max(
    Date.parse(campaign.startsAt),
    Date.parse(campaign.createdAt),
    adStarts.length > 0 ? Math.min(...adStarts) : 0,
  );
  const isChangeRecent = changed_at > startOfDay(firstDay);
  return {
    since: Math.max(began, changed_at, startOfDay(firstDay)),
    impressions: isChangeRecent
      ? campaign.impressions - changed_impressions
      : sum(days.map(({ impressions }) => impressions)),
    lastDay: days.at(-1)?.day ?? "",
  };
}

export type RecentDelivery = Awaited<ReturnType<typeof recentDelivery>>;
