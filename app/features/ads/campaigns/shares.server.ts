// A sponsor is a campaign that has bought a share of each of its slots.
import { sql } from "kysely";
import { LRUCache } from "lru-cache";
import { kept } from "~db/store";
import type { Writer } from "~db/write";
import { fieldError } from "~/lib/http/errors";
import { formatDay } from "~/lib/input/format";
import { firstDayOf } from "~/lib/input/range";
import { sum } from "~/lib/sum";
import { SLOT_LABELS, type PageSlot } from "../ad";
import { quoteNames, type Campaign } from "./campaign";

type Share = Pick<Campaign, "name" | "startsAt" | "endsAt" | "slots" | "sharePercent">;

export const totalShare = (campaigns: Share[]) => sum(campaigns.map(({ sharePercent }) => sharePercent ?? 0));

/** Throws if a campaign takes one of its slots past 100%. A slot is fullest now, or when some share begins. */
export function checkShares(own: Share, otherCampaigns: Share[]) {
  if (!own.sharePercent) return;
  const sponsors = otherCampaigns.filter(({ sharePercent }) => sharePercent);
  const now = new Date().toISOString();
  const starts = [own, ...sponsors]
    .map(({ startsAt }) => (startsAt < now ? now : startsAt))
    .filter((at) => at >= own.startsAt && at < own.endsAt);
  for (const slot of own.slots)
    for (const at of starts.sort()) {
      const others = sponsors.filter(
        (other) => other.slots.includes(slot) && other.startsAt <= at && at < other.endsAt,
      );
      if (totalShare([own, ...others]) <= 100) continue;
      throw fieldError(
        "sharePercent",
        `Bir alanın payları toplamı %100'ü geçemez. ${formatDay(firstDayOf(at))} günü ${SLOT_LABELS[slot]} alanında %${totalShare(others)} satılmış (${quoteNames(others)}); "${own.name}" için %${100 - totalShare(others)} kalıyor`,
        "conflict",
      );
    }
}

/** A sponsor that is this many impressions short gets twice its weight, and one that is as far ahead gets half. */
const FULL_CORRECTION = 2;
/** A sponsor makes up for no more impressions than this, for example after days with a broken picture. */
const MAX_OWED = 500;

/** How many impressions each sponsor is short of its share, in each slot. */
const owed = kept(() => new LRUCache<string, number>({ max: 1000 }));

/** A sponsor's weight in the draw. Not every drawn ad is seen, so the weight is corrected by what was seen. */
export function weightOfShare({ _id, sharePercent }: Campaign, slot: PageSlot) {
  const correction = Math.max(-1, Math.min(1, (owed().get(_id + slot) ?? 0) / FULL_CORRECTION));
  return ((sharePercent ?? 0) / 100) * 2 ** correction;
}

/** A slot that was seen, and whose ad was in it. A failed picture uses up its turn, but is no impression. */
export type SlotView = {
  slot: PageSlot;
  campaignId?: string | null;
  pictureKey?: string;
  isFailed?: boolean;
};

/** Updates what is owed to a sponsor that took part in the slot's draw. */
export function recordShare({ _id, sharePercent }: Campaign, { slot, campaignId }: SlotView) {
  const balance = (owed().get(_id + slot) ?? 0) + (sharePercent ?? 0) / 100 - Number(campaignId === _id);
  owed().set(_id + slot, Math.max(-MAX_OWED, Math.min(MAX_OWED, balance)));
}

/** Stores each sponsor's delivered and due share. Its share stays due while it is paused or has no picture. */
export async function storeShares(writer: Writer, sponsors: Campaign[], slotViews: SlotView[]) {
  for (const { _id, slots, sharePercent } of sponsors) {
    const own = slotViews.filter(({ slot }) => slots.includes(slot));
    if (own.length === 0) continue;
    const shown = own.filter(({ campaignId, isFailed }) => campaignId === _id && !isFailed).length;
    await sql`update campaigns set share_inventory = share_inventory + ${own.length},
      share_due = share_due + ${(own.length * (sharePercent ?? 0)) / 100}, share_impressions = share_impressions + ${shown} where id = ${_id}`.execute(
      writer,
    );
  }
}
