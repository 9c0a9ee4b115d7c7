import { sql } from "kysely";
import { db } from "~db/connection";
import { SLOT_LABELS, type Slot } from "~/features/ads/ad";
import { dayOf } from "~/lib/input/days";
import { formatDay } from "~/lib/input/format";
import type { AdCounts, ReportedAd, Subject } from "./report";
import { inSlices, rowsOf } from "./slices.server";

export const SLOTS = Object.keys(SLOT_LABELS) as Slot[];

const SUMS = [
  sql<number>`total(impressions) filter (where slot <> 'api')`.as("impressions"),
  sql<number>`total(clicks) filter (where slot <> 'api')`.as("clicks"),
  sql<number>`total(impressions) filter (where slot = 'api')`.as("apiImpressions"),
  sql<number>`total(clicks) filter (where slot = 'api')`.as("apiClicks"),
];

/** In a campaign's report an ad is what it was when it ran there, though it may be another advertiser's by now. */
const adsAsIn = (campaign: string) =>
  db
    .selectFrom("ads")
    .leftJoin("campaign_pictures as ran", (join) =>
      join.onRef("ran.ad_id", "=", "ads.id").on("ran.campaign_id", "=", campaign),
    )
    .select((row) => [
      "id",
      row.fn.coalesce("ran.name", "ads.name").as("name"),
      row.fn.coalesce("ran.image_url", "ads.image_url").as("image_url"),
      "deleted_at",
    ]);

/** In the order of ids: every ad that there has ever been, or those that are or were in one campaign. */
export async function listReportedAds(campaign = ""): Promise<ReportedAd[]> {
  const counted = db.selectFrom("campaign_days").select("ad_id").where("campaign_id", "=", campaign);
  const rows = await adsAsIn(campaign)
    .$if(campaign !== "", (ads) =>
      ads.where((ad) =>
        ad.or([
          ad("id", "in", counted),
          ad.and({ "ads.campaign_id": campaign, deleted_at: null, is_active: 1 }),
        ]),
      ),
    )
    .orderBy("id")
    .execute();
  return rows.map(({ id, name, image_url, deleted_at }) => ({
    id,
    name,
    imageUrl: image_url,
    isDeleted: deleted_at !== null,
  }));
}

/** Every campaign that there has ever been, the latest first. Copies share a name, so each has its first day too. */
export async function listReportedCampaigns(): Promise<Subject[]> {
  const rows = await db.selectFrom("campaigns").selectAll().orderBy("starts_at", "desc").execute();
  return rows.map(({ id, name, starts_at, deleted_at }) => ({
    id,
    name: `${name} (${formatDay(dayOf(starts_at))})`,
    isDeleted: deleted_at !== null,
  }));
}

export const NO_AD_COUNTS: AdCounts = { impressions: 0, clicks: 0, apiImpressions: 0, apiClicks: 0 };

/** Adds up the figures that `sum` has. */
export function plus<Name extends string>(sum: Record<Name, number>, more: NoInfer<Record<Name, number>>) {
  const result = { ...sum };
  for (const name in sum) result[name] += more[name];
  return result;
}

const addTo = (sums: Map<string, AdCounts>, key: string, row: AdCounts) =>
  sums.set(key, plus(sums.get(key) ?? NO_AD_COUNTS, row));

const selectSums = (ads: Subject[], days: string[], campaign: string) =>
  db
    .selectFrom(
      campaign
        ? db
            .selectFrom("campaign_days")
            .select(["day", "ad_id", "slot", "impressions", "clicks"])
            .where("campaign_id", "=", campaign)
            .as("ad_days")
        : db.selectFrom("ad_days").selectAll().as("ad_days"),
    )
    .select(SUMS)
    .where(rowsOf("ad_id", ads, days));

/** Each slice is summed both ways in one turn, so the three agree even while counts keep arriving. */
export async function sumAdCounts(
  ads: Subject[],
  days: string[],
  campaign: string,
  { daysOnly }: { daysOnly: boolean },
) {
  const byDay = new Map<string, AdCounts>();
  const byAd = new Map<string, AdCounts>();
  const bySlot = new Map<string, AdCounts>();
  for await (const slice of inSlices(ads, days.length * SLOTS.length)) {
    const sums = selectSums(slice, days, campaign);
    for (const row of await sums.select("day").groupBy("day").execute()) addTo(byDay, row.day, row);
    if (daysOnly) continue;
    for (const row of await sums.select(["ad_id", "slot"]).groupBy(["ad_id", "slot"]).execute()) {
      addTo(byAd, row.ad_id, row);
      addTo(bySlot, row.slot, row);
    }
  }
  return { byDay, byAd, bySlot };
}

/** One row for each ad and slot in which something was counted that day. */
export const adCountsOfDay = (ads: Subject[], day: string, campaign: string) =>
  selectSums(ads, [day], campaign)
    .innerJoin(adsAsIn(campaign).as("named"), (join) => join.onRef("id", "=", "ad_id"))
    .select(["id", "name", sql<Slot>`slot`.as("slot"), "deleted_at"])
    .groupBy(["ad_id", "slot"])
    .orderBy("name")
    .orderBy("id")
    .orderBy("slot")
    .execute();
