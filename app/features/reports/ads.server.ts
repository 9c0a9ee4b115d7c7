// The ads and campaigns in a report, and what only their reports have.
import { sql } from "kysely";
import { db } from "~db/store";
import type { Slot } from "~/features/ads/ad";
import { campaignStatusOf, isOver } from "~/features/ads/campaigns/campaign";
import { getAds } from "~/features/ads/delivery.server";
import { groupBy } from "~/lib/group-by";
import { dayOf } from "~/lib/input/days";
import { formatDay } from "~/lib/input/format";
import type { Range } from "~/lib/input/range";
import type { Picture, Report, ReportFilter, Subject } from "./report";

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
  const namesakes = () => [...groupBy(rows, nameIn).values()].filter(({ length }) => length > 1);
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
    .select([sql<string>`min(day)`.as("from"), sql<string>`max(day)`.as("to")])
    .select([sql<number>`sum(impressions)`.as("impressions"), sql<number>`sum(clicks)`.as("clicks")])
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
    ...waiting.map(({ _id, name, imageUrl }) => ({ id: _id, name, imageUrl, impressions: 0, clicks: 0 })),
  ];
}

/** Every campaign that there has ever been. Two may share a name, so each has its first day too. */
export async function listReportedCampaigns(only = ""): Promise<Subject[]> {
  const rows = await db
    .selectFrom("campaigns")
    .select(["id", "name", "starts_at", "deleted_at"])
    .where(sql<boolean>`${only} in ('', id)`)
    .execute();
  return rows.map(({ id, name, starts_at, deleted_at }) => ({
    id,
    name: `${name} (${formatDay(dayOf(starts_at))})`,
    isDeleted: deleted_at !== null,
  }));
}

/** The rows of the days' counts that belong to the filter's ad and campaign. */
export function adRows({ ad, campaign }: ReportFilter) {
  const table = campaign ? sql`(select * from campaign_days where campaign_id = ${campaign})` : sql`ad_days`;
  return ad ? sql`(select * from ${table} where ad_id = ${ad})` : table;
}

type SlotCounts = [ad: string, slot: Slot, impressions: number, clicks: number];

/** One row for each ad and slot in which something was counted that day. As JSON they are read three times as fast. */
export async function adCountsOfDay(filter: ReportFilter, day: string) {
  const { rows } = await sql<{ counts: string }>`
    select json_group_array(json_array(ad_id, slot, impressions, clicks)) as counts from
    (select ad_id, slot, sum(impressions) as impressions, sum(clicks) as clicks from ${adRows(filter)}
    where day = ${day} group by ad_id, slot order by ad_id, slot)`.execute(db);
  return JSON.parse(rows[0]?.counts ?? "[]") as SlotCounts[];
}

/** Each day's different visitors. A day counts only if they were told apart in all of its impressions, as they aren't for an ad in a campaign. */
export async function reachOf({ filter, days }: Report) {
  const rows = await db
    .selectFrom("reach_days")
    .selectAll()
    .where("item_id", "=", filter.ad || filter.campaign)
    .where(sql<boolean>`day between ${filter.from} and ${filter.to}`)
    .execute();
  const impressionsOn = new Map(days.map(({ day, impressions }) => [day, impressions]));
  const whole = rows.filter(({ day, impressions }) => impressions === impressionsOn.get(day));
  return new Map(whole.map(({ day, visitors }) => [day, visitors]));
}
