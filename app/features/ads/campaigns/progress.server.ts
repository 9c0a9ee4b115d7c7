import { db } from "~db/connection";
import { getSite } from "~/features/settings/site.server";
import { addDays, startOfDay, today } from "~/lib/input/days";
import { pageWithin } from "~/lib/http/search-params";
import { statusOf, type Ad } from "../ad";
import { listAds } from "../ads.server";
import { slotsOf } from "../lineup";
import type { Campaign } from "./campaign";
import { listCampaigns } from "./campaigns.server";
import { earningsOf, progressOf } from "./progress";

const LATELY_DAYS = 7;
const MONTHS_SHOWN = 12;

/** The days on which anything was counted for it, the oldest first. */
export const deliveryByDay = ({ _id }: Campaign) =>
  db
    .selectFrom("campaign_days")
    .select(["day", db.fn.sum<number>("impressions").as("impressions")])
    .where("campaign_id", "=", _id)
    .groupBy("day")
    .orderBy("day")
    .execute();

export async function withProgress(campaign: Campaign) {
  const firstDay = addDays(today(), -LATELY_DAYS);
  const days = (await deliveryByDay(campaign)).filter(({ day }) => day >= firstDay);
  const lately = {
    since: startOfDay(firstDay),
    impressions: days.reduce((sum, day) => sum + day.impressions, 0),
  };
  const [site, ads] = [
    await getSite(),
    (await listAds()).filter(({ campaignId }) => campaignId === campaign._id),
  ];
  const isReady = (ad: Ad) => ["running", "scheduled"].includes(statusOf(ad, Date.now()));
  const filled = ads.filter(isReady).flatMap((ad) => slotsOf(ad, campaign, site));
  const progress = progressOf(campaign, lately, Date.now());
  const isOver = progress.status === "ended" || progress.status === "delivered";
  return {
    ...campaign,
    ...progress,
    emptySlots: campaign.slots.filter((slot) => !isOver && !filled.includes(slot)),
  };
}

export type CampaignRow = Awaited<ReturnType<typeof withProgress>>;

const PAGE_SIZE = 10;

/** One page: those that run or will, the soonest to end first, and then those that are over, the latest first. */
export async function campaignsTable(wantedPage: number) {
  const now = Date.now();
  const place = ({ endsAt }: Campaign) =>
    Date.parse(endsAt) > now ? Date.parse(endsAt) - now : 2 * now - Date.parse(endsAt);
  const all = (await listCampaigns()).sort((a, b) => place(a) - place(b));
  const { offset, ...paging } = pageWithin(all.length, PAGE_SIZE, wantedPage);
  return {
    rows: await Promise.all(all.slice(offset, offset + PAGE_SIZE).map(withProgress)),
    total: all.length,
    paging,
  };
}

/** The latest months in which anything was earned, the latest first. */
export async function earningsByMonth() {
  const months = new Map<string, number>();
  for (const campaign of (await listCampaigns()).filter(({ price }) => price))
    for (const { month, lira } of earningsOf(campaign, await deliveryByDay(campaign)))
      months.set(month, (months.get(month) ?? 0) + lira);
  return [...months]
    .map(([month, lira]) => ({ month, lira }))
    .sort((a, b) => b.month.localeCompare(a.month))
    .slice(0, MONTHS_SHOWN);
}
