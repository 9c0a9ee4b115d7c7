import { sql } from "kysely";
import { db } from "~db/store";
import { SLOT_LABELS, type Slot } from "~/features/ads/ad";
import { getAds } from "~/features/ads/delivery.server";
import { dayOf } from "~/lib/input/days";
import { formatDay } from "~/lib/input/format";
import type { Range } from "~/lib/input/range";
import type { AdCounts, Picture, Subject } from "./report";
import { inSlices, rowsOf } from "./slices.server";

const SUMS = [
  sql<number>`total(impressions) filter (where slot <> 'api')`.as("impressions"),
  sql<number>`total(clicks) filter (where slot <> 'api')`.as("clicks"),
  sql<number>`total(impressions) filter (where slot = 'api')`.as("apiImpressions"),
  sql<number>`total(clicks) filter (where slot = 'api')`.as("apiClicks"),
];

/** The pictures that were counted for a campaign, each under the name that its ad had then. */
const picturesOf = (campaign: string) =>
  db
    .selectFrom("campaign_pictures")
    .select(["ad_id as id", "name", "image_url"])
    .where("campaign_id", "=", campaign);

/** A campaign's ads under the names that they ran with, even if they have since been deleted or moved. */
async function listAdsOf(campaign: string) {
  const current = await db
    .selectFrom("ads")
    .select(["id", "name"])
    .where((ad) => ad.and({ campaign_id: campaign, deleted_at: null, is_active: 1 }))
    .execute();
  const names = new Map(
    [...(await picturesOf(campaign).execute()), ...current].map(({ id, name }) => [id, name]),
  );
  return [...names]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([id, name]) => ({ id, name, isDeleted: false }));
}

/**
 * In the order of ids: every ad that there has ever been, or those that are or were in one campaign. Copies share a
 * name, so each of those has its campaign and its first day too.
 */
export async function listReportedAds(campaign = "", only = ""): Promise<Subject[]> {
  if (campaign) return (await listAdsOf(campaign)).filter(({ id }) => !only || id === only);
  const rows = await db
    .selectFrom("ads")
    .leftJoin("campaigns", "campaigns.id", "ads.campaign_id")
    .select(["ads.id", "ads.name", "ads.deleted_at", "campaigns.name as campaign"])
    .select([
      sql<number>`coalesce(campaigns.starts_at, ads.created_at)`.as("since"),
      sql<number>`count(*) over (partition by ads.name)`.as("namesakes"),
    ])
    .$if(only !== "", (ads) => ads.where("ads.id", "=", only))
    .orderBy("ads.id")
    .execute();
  return rows.map(({ id, name, deleted_at, campaign, since, namesakes }) => ({
    id,
    name: namesakes > 1 ? `${name} (${campaign ? `${campaign}, ` : ""}${formatDay(dayOf(since))})` : name,
    isDeleted: deleted_at !== null,
  }));
}

/** Each picture with its own counts, also one that has since been replaced. Those without counts come last. */
export async function sumPictures(campaign: string, { from, to }: Range): Promise<Picture[]> {
  const counted = await db
    .selectFrom("campaign_days as days")
    .leftJoin(picturesOf(campaign).as("ran"), (join) =>
      join.onRef("ran.id", "=", "days.ad_id").onRef("ran.image_url", "=", "days.image_url"),
    )
    .select([sql<string>`coalesce(name, '')`.as("name"), "days.image_url as imageUrl", "ad_id as id"])
    .select([sql<string>`min(day)`.as("from"), sql<string>`max(day)`.as("to"), ...SUMS])
    .where("campaign_id", "=", campaign)
    .where("day", ">=", from)
    .where("day", "<=", to)
    .groupBy(["ad_id", "days.image_url"])
    .orderBy("impressions", "desc")
    .execute();
  const waiting = ((await getAds()).byCampaign.get(campaign) ?? []).filter(
    (ad) => ad.isActive && !counted.some(({ id, imageUrl }) => id === ad._id && imageUrl === ad.imageUrl),
  );
  return [
    ...counted.map(({ from, to, ...picture }) => ({ ...picture, days: { from, to } })),
    ...waiting.map(({ _id, name, imageUrl }) => ({ id: _id, name, imageUrl, ...NO_AD_COUNTS })),
  ];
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

/** A slice's two queries run in one turn of the event loop, so the sums agree even while counts keep arriving. */
export async function sumAdCounts(
  ads: Subject[],
  days: string[],
  campaign: string,
  { daysOnly }: { daysOnly: boolean },
) {
  const byDay = new Map<string, AdCounts>();
  const byAd = new Map<string, AdCounts>();
  const bySlot = new Map<string, AdCounts>();
  for await (const slice of inSlices(ads, days.length * Object.keys(SLOT_LABELS).length)) {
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
    .select(["ad_id", sql<Slot>`slot`.as("slot")])
    .groupBy(["ad_id", "slot"])
    .orderBy("ad_id")
    .orderBy("slot")
    .execute();
