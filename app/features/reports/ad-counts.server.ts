import { sql } from "kysely";
import { db } from "~db/connection";
import { SLOT_LABELS, type Slot } from "~/features/ads/ad";
import type { AdCounts, Subject } from "./report";
import { inSlices, rowsOf } from "./slices.server";

export const SLOTS = Object.keys(SLOT_LABELS) as Slot[];

const SUMS = [
  sql<number>`total(impressions) filter (where slot <> 'api')`.as("impressions"),
  sql<number>`total(clicks) filter (where slot <> 'api')`.as("clicks"),
  sql<number>`total(impressions) filter (where slot = 'api')`.as("apiImpressions"),
  sql<number>`total(clicks) filter (where slot = 'api')`.as("apiClicks"),
];

/** Every ad that there has ever been, in the order of ids. */
export async function listReportedAds(): Promise<Subject[]> {
  const rows = await db.selectFrom("ads").select(["id", "name", "deleted_at"]).orderBy("id").execute();
  return rows.map(({ id, name, deleted_at }) => ({ id, name, isDeleted: deleted_at !== null }));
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

const selectSums = (ads: Subject[], days: string[]) =>
  db
    .selectFrom("ad_days")
    .select(SUMS)
    .where(rowsOf("ad_id", ads, days));

/** Each slice is summed both ways in one turn, so the three agree even while counts keep arriving. */
export async function sumAdCounts(ads: Subject[], days: string[]) {
  const byDay = new Map<string, AdCounts>();
  const byAd = new Map<string, AdCounts>();
  const bySlot = new Map<string, AdCounts>();
  for await (const slice of inSlices(ads, days.length * SLOTS.length)) {
    const sums = selectSums(slice, days);
    for (const row of await sums.select("day").groupBy("day").execute()) addTo(byDay, row.day, row);
    for (const row of await sums.select(["ad_id", "slot"]).groupBy(["ad_id", "slot"]).execute()) {
      addTo(byAd, row.ad_id, row);
      addTo(bySlot, row.slot, row);
    }
  }
  return { byDay, byAd, bySlot };
}

/** One row for each ad and slot in which something was counted that day. */
export const adCountsOfDay = (ads: Subject[], day: string) =>
  selectSums(ads, [day])
    .innerJoin(
      (query) => query.selectFrom("ads").select(["id", "name", "deleted_at"]).as("named"),
      (join) => join.onRef("id", "=", "ad_id"),
    )
    .select(["id", "name", sql<Slot>`slot`.as("slot"), "deleted_at"])
    .groupBy(["ad_id", "slot"])
    .orderBy("name")
    .orderBy("id")
    .orderBy("slot")
    .execute();
