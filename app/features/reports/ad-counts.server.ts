import { sql } from "kysely";
import { db } from "~db/store";
import { SLOT_LABELS, type Slot } from "~/features/ads/ad";
import { campaignStatusOf, isOver } from "~/features/ads/campaigns/campaign";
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

/** Adds each detail in turn to the names that are still alike, and then a number. */
function tellApart<Item extends Subject>(items: Item[], ...details: ((item: Item) => string)[]): Subject[] {
  const rows = items.map((item) => ({ item, added: [] as string[] }));
  const nameIn = ({ item, added }: (typeof rows)[number]) =>
    added.length > 0 ? `${item.name} (${added.join(", ")})` : item.name;
  function namesakes() {
    const groups = new Map(rows.map((row) => [nameIn(row), [] as typeof rows]));
    for (const row of rows) groups.get(nameIn(row))?.push(row);
    return [...groups.values()].filter(({ length }) => length > 1);
  }
  for (const detail of details)
    for (const row of namesakes().flat()) row.added.push(...[detail(row.item)].filter(Boolean));
  for (const group of namesakes()) group.forEach((row, index) => row.added.push(`no. ${index + 1}`));
  return rows
    .map((row) => ({ id: row.item.id, name: nameIn(row), isDeleted: row.item.isDeleted }))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** A campaign's ads under the names that they ran with, even if they have since been deleted, moved or renamed. */
async function listAdsOf(campaign: string) {
  const ads = await db
    .selectFrom("ads")
    .leftJoin(picturesOf(campaign).as("ran"), "ran.id", "ads.id")
    .select(["ads.id", sql<string>`coalesce(min(ran.name), ads.name)`.as("name")])
    .where(sql<boolean>`ran.id is not null or (campaign_id = ${campaign} and deleted_at is null)`)
    .groupBy("ads.id")
    .orderBy("ads.seq")
    .execute();
  return tellApart(ads.map((ad) => ({ ...ad, isDeleted: false })));
}

/** In the order of ids: every ad that there has ever been, or those that are or were in one campaign. */
export async function listReportedAds(campaign = "", only = ""): Promise<Subject[]> {
  if (campaign) return (await listAdsOf(campaign)).filter(({ id }) => !only || id === only);
  // A deleted campaign's ads have left it, but their pictures still name it.
  const ranIn = sql`(select ad_id, campaign_id as ran_in, max(seq) from campaign_pictures join campaigns on id = campaign_id group by ad_id)`;
  const { rows } = await sql<
    Omit<Subject, "isDeleted"> & {
      deleted: number;
      campaign: string | null;
      advertiser: string | null;
      since: number;
    }
  >`
    select ads.id, ads.name, ads.deleted_at is not null as deleted, campaigns.name as campaign, advertiser,
      coalesce(campaigns.starts_at, ads.created_at) as since
    from ads left join ${ranIn} on ad_id = ads.id left join campaigns on campaigns.id = coalesce(ads.campaign_id, ran_in)
    where ${only} in ('', ads.id) order by ads.seq`.execute(db);
  return tellApart(
    rows.map((row) => ({ ...row, isDeleted: Boolean(row.deleted) })),
    ({ campaign, since }) => `${campaign ? `${campaign}, ` : ""}${formatDay(dayOf(since))}`,
    ({ advertiser }) => advertiser ?? "",
  );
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
  // An ad that has run, or whose campaign is over, may have been edited for the next advertiser.
  const { byCampaign, campaigns } = await getAds();
  const terms = campaigns.get(campaign);
  const ran = await picturesOf(campaign).execute();
  const coming = terms && !isOver(campaignStatusOf(terms, Date.now())) ? byCampaign.get(campaign) : [];
  const waiting = (coming ?? []).filter((ad) => ad.isActive && !ran.some(({ id }) => id === ad._id));
  return [
    ...counted.map(({ from, to, ...picture }) => ({ ...picture, days: { from, to } })),
    ...waiting.map(({ _id, name, imageUrl }) => ({ id: _id, name, imageUrl, ...NO_AD_COUNTS })),
  ];
}

/** Every campaign that there has ever been, the latest first. Two may share a name, so each has its first day too. */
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
