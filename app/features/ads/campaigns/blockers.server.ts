// Why an ad or a campaign that should be showing isn't.
import { db } from "~db/store";
import { addDays, dayOf, startOfDay, today } from "~/lib/input/days";
import { formatDay } from "~/lib/input/format";
import { sum } from "~/lib/sum";
import { statusOf, type Ad, type PageSlot } from "../ad";
import { firstRunOf, fittingSlots, slotsOf, type Lineup, type Splashes } from "../lineup";
import { dealOf, quoteNames, type Campaign } from "./campaign";
import { dueAt, toleranceOf } from "./pacing";
import { totalShare } from "./shares.server";
import { isFailing, isNeverSeen } from "./unseen.server";

/** The campaigns that leave no room in the slot for `own`, or without it for an ad that has no campaign. */
function takersOf({ bySlot, traffic }: Lineup, slot: PageSlot, own?: Campaign) {
  const { sponsors = [], withGoals = [] } = bySlot.get(slot) ?? {};
  const sponsoring = sponsors.map(({ campaign }) => campaign);
  if (dealOf(own) !== "share" && totalShare(sponsoring) >= 100) return sponsoring;
  const isFarBehind = (campaign: Campaign) =>
    dueAt(campaign, Date.now(), traffic) - campaign.impressions > toleranceOf(campaign) &&
    !isNeverSeen(campaign._id);
  return dealOf(own) === "rest" ? withGoals.map(({ campaign }) => campaign).filter(isFarBehind) : [];
}

/** Names the other campaigns if they take all of these slots. */
export function whyCrowdedOut(lineup: Lineup, slots: PageSlot[], own?: Campaign) {
  const takers = slots.map((slot) => takersOf(lineup, slot, own));
  return takers.length > 0 && takers.every(({ length }) => length > 0)
    ? `Alanlarının tamamını ${quoteNames(takers.flat())} alıyor`
    : undefined;
}

function whyNoAdRuns(campaign: Campaign, ads: Ad[], site: Splashes) {
  if (ads.length === 0) return "Henüz resmi yüklenmemiş";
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

/** For a campaign that was counted neither yesterday nor today. */
async function whySilent(campaign: Campaign, slots: PageSlot[], lineup: Lineup) {
  const yesterday = addDays(today(), -1);
  const began = Math.max(Date.parse(campaign.startsAt), Date.parse(campaign.createdAt));
  // A campaign that is on plan isn't shown until more is due.
  const isOnPlan =
    campaign.goalImpressions &&
    campaign.impressions >= dueAt(campaign, startOfDay(yesterday), lineup.traffic);
  if (isNeverSeen(campaign._id)) return "Sayfalara konuyor ama hiç görülmüyor; resmi açılmıyor olabilir";
  if (isOnPlan || began > startOfDay(yesterday)) return undefined;
  const days = await db.selectFrom("slot_days").selectAll().where("day", ">=", yesterday).execute();
  if (sum(days.map(({ inventory }) => inventory)) < MIN_INVENTORY_TO_JUDGE) return undefined;
  const seen = slots.filter((slot) => days.some((day) => day.slot === slot));
  if (seen.length === 0) return "Alanlarını dünden beri hiçbir ziyaretçi görmedi";
  return whyCrowdedOut(lineup, seen, campaign) ?? "Dünden beri alanlarında ona sıra gelmedi";
}

/**
 * For a campaign that runs or will. `lastDay` is the last day on which it was counted. The sentence may name other
 * campaigns, so it is not for an advertiser.
 */
export async function findBlocker(
  campaign: Campaign,
  ads: Ad[],
  site: Splashes,
  lineup: Lineup,
  lastDay = "",
) {
  const now = Date.now();
  const placed = ads.filter((ad) => slotsOf(ad, campaign, site).length > 0);
  const firstRun = Math.min(...placed.map((ad) => firstRunOf(ad, campaign, now) ?? Infinity));
  if (firstRun === Infinity) return whyNoAdRuns(campaign, ads, site);
  if (Date.parse(campaign.startsAt) > now) return undefined;
  if (firstRun > now) return `İlk reklamı ${formatDay(dayOf(firstRun))} günü başlıyor`;

  const slots = placed
    .filter((ad) => statusOf(ad, now) === "running")
    .flatMap((ad) => slotsOf(ad, campaign, site));
  if (isFailing(campaign._id)) return "Resmi ziyaretçilerde açılmıyor";
  const isSilent = lastDay < addDays(today(), -1);
  return (
    whyCrowdedOut(lineup, slots, campaign) ?? (isSilent ? whySilent(campaign, slots, lineup) : undefined)
  );
}
