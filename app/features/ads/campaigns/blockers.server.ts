// Why an ad or a campaign that should be showing isn't.
import { db } from "~db/store";
import { addDays, dayOf, startOfDay, today } from "~/lib/input/days";
import { formatDay } from "~/lib/input/format";
import { sum } from "~/lib/sum";
import { statusOf, type Ad, type PageSlot } from "../ad";
import { findDeadPictures, isFailing } from "../dead-pictures.server";
import { firstRunOf, fittingSlots, slotsOf, type Lineup, type Splashes } from "../lineup";
import { dealOf, quoteNames, type Campaign } from "./campaign";
import type { RecentDelivery } from "./judging.server";
import { dueAt, toleranceOf } from "./pacing";
import { totalShare } from "./shares.server";

/** The campaigns that leave no room in the slot for `own`, or without it for an ad that has no campaign. */
function takersOf({ bySlot, traffic }: Lineup, slot: PageSlot, own?: Campaign) {
  const { sponsors = [], withGoals = [] } = bySlot.get(slot) ?? {};
  const sponsoring = sponsors.map(({ campaign }) => campaign);
  if (dealOf(own) !== "share" && totalShare(sponsoring) >= 100) return sponsoring;
  const farBehind = withGoals.filter(
    ({ campaign, ads }) =>
      dueAt(campaign, Date.now(), traffic) - campaign.impressions > toleranceOf(campaign) &&
      !ads.every(isFailing),
  );
  return dealOf(own) === "rest" ? farBehind.map(({ campaign }) => campaign) : [];
}

/** Names the other campaigns if they take all of these slots. */
export function whyCrowdedOut(lineup: Lineup, slots: PageSlot[], own?: Campaign) {
  const takers = slots.map((slot) => takersOf(lineup, slot, own));
  return takers.length > 0 && takers.every(({ length }) => length > 0)
    ? `Alanlarının tamamını ${quoteNames(takers.flat())} alıyor`
    : undefined;
}

function whyNoAdRuns(campaign: Campaign, ads: Ad[], site: Splashes) {
  if (ads.length === 0) return "Henüz reklamı yok";
  const causeOf = (ad: Ad) => {
    const status = statusOf(ad, Date.now());
    if (status === "off") return "kapalı";
    if (status === "noPicture") return "resmi yok";
    if (status === "capped") return "gösterim sınırına ulaşmış";
    if (slotsOf(ad, campaign, site).length > 0) return "kendi tarihleri kampanyanın kalan günlerinin dışında";
    return fittingSlots(ad, campaign).length > 0
      ? "splash reklamları Ayarlar'da kapalı"
      : "kampanyanın alanlarına uymuyor";
  };
  return `Hiçbir reklamı gösterilemiyor: ${[...new Set(ads.map(causeOf))].join("; ")}`;
}

/** With fewer slot views than this, a campaign may have gone unseen by chance. */
const MIN_INVENTORY_TO_JUDGE = 100;

/** For a campaign that has been able to run since yesterday began, and hasn't been counted. */
async function whySilent(campaign: Campaign, slots: PageSlot[], lineup: Lineup, recent: RecentDelivery) {
  const yesterday = addDays(today(), -1);
  // A campaign that is on plan isn't shown until more is due.
  const isOnPlan =
    campaign.goalImpressions &&
    campaign.impressions >= dueAt(campaign, startOfDay(yesterday), lineup.traffic);
  if (isOnPlan || recent.lastDay >= yesterday || recent.since > startOfDay(yesterday)) return undefined;
  const days = await db.selectFrom("slot_days").selectAll().where("day", ">=", yesterday).execute();
  if (sum(days.map(({ inventory }) => inventory)) < MIN_INVENTORY_TO_JUDGE) return undefined;
  const seen = slots.filter((slot) => days.some((day) => day.slot === slot));
  if (seen.length === 0) return "Alanlarını dünden beri hiçbir ziyaretçi görmedi";
  return whyCrowdedOut(lineup, seen, campaign) ?? "Dünden beri alanlarında ona sıra gelmedi";
}

export const DEAD_PICTURE = "Resmi ziyaretçilerde açılmıyor";

/** For a campaign that runs or will. The sentence may name other campaigns, so it is not for an advertiser. */
export async function findBlocker(
  campaign: Campaign,
  ads: Ad[],
  site: Splashes,
  lineup: Lineup,
  recent: RecentDelivery,
) {
  const now = Date.now();
  const placed = ads.filter((ad) => slotsOf(ad, campaign, site).length > 0);
  const firstRun = Math.min(...placed.map((ad) => firstRunOf(ad, campaign, now) ?? Infinity));
  if (firstRun === Infinity) return whyNoAdRuns(campaign, ads, site);
  if (Date.parse(campaign.startsAt) > now) return undefined;
  if (firstRun > now) return `İlk reklamı ${formatDay(dayOf(firstRun))} günü başlıyor`;

  const isDead = await findDeadPictures(placed);
  const slots = placed
    .filter((ad) => statusOf(ad, now) === "running" && !isDead(ad))
    .flatMap((ad) => slotsOf(ad, campaign, site));
  if (slots.length === 0) return DEAD_PICTURE;
  return whyCrowdedOut(lineup, slots, campaign) ?? whySilent(campaign, slots, lineup, recent);
}
