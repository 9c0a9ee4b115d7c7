// Which ads run where, at one instant.
import type { SiteSettings } from "~/features/settings/site";
import { groupBy } from "~/lib/group-by";
import { HOUR_MS } from "~/lib/input/days";
import { sum } from "~/lib/sum";
import { formatOf, PAGE_SLOTS, SLOTS_OF_FORMAT, statusOf, type Ad, type PageSlot } from "./ad";
import { campaignStatusOf, dealOf, type Campaign, type Deal } from "./campaigns/campaign";
import type { Traffic } from "./campaigns/traffic";

export type Splashes = Pick<SiteSettings, "homeSplash" | "gameSplash">;

/** The slots that suit an ad's format and belong to its campaign, whatever 'Ayarlar' says. */
export const fittingSlots = (ad: Ad, campaign?: Campaign) =>
  [...(ad.isSplash && ad.isInGrid ? SLOTS_OF_FORMAT.grid : []), ...SLOTS_OF_FORMAT[formatOf(ad)]].filter(
    (slot) => campaign?.slots.includes(slot) ?? true,
  );

export const isSwitchedOn = (slot: PageSlot, site: Splashes) =>
  slot === "homeSplash" || slot === "gameSplash" ? site[slot] : true;

/** Where an ad is shown while it runs. */
export const slotsOf = (ad: Ad, campaign: Campaign | undefined, site: Splashes) =>
  fittingSlots(ad, campaign).filter((slot) => isSwitchedOn(slot, site));

const isRunning = (ad: Ad, campaign: Campaign | undefined, now: number) =>
  statusOf(ad, now) === "running" && (!campaign || campaignStatusOf(campaign, now) === "running");

/** The first instant from now at which an ad runs in its campaign, if there is one. */
export function firstRunOf(ad: Ad, { startsAt, endsAt }: Campaign, now: number) {
  const at = Math.max(now, Date.parse(startsAt), ad.startsAt ? Date.parse(ad.startsAt) : 0);
  return at < Date.parse(endsAt) && statusOf(ad, at) === "running" ? at : undefined;
}

/** Divides a campaign's share among its ads by their weights, so that more ads don't give it more showings. */
export function divide(ads: Ad[], share: number) {
  const total = sum(ads.map(({ weight }) => weight));
  return ads.map((ad) => ({ ad, weight: (share * ad.weight) / total }));
}

/** A campaign with neither a share nor a goal weighs as much as its heaviest ad. */
function candidatesOf(ads: Ad[], campaigns: Campaign[]) {
  const byCampaign = groupBy(ads, ({ campaignId }) => campaignId);
  const withAds = campaigns
    .map((campaign) => ({ campaign, ads: byCampaign.get(campaign._id) ?? [] }))
    .filter(({ ads }) => ads.length > 0);
  const withDeal = (deal: Deal) => withAds.filter(({ campaign }) => dealOf(campaign) === deal);
  return {
    sponsors: withDeal("share"),
    withGoals: withDeal("goal"),
    others: [
      ...ads.filter(({ campaignId }) => !campaignId).map((ad) => ({ ad, weight: ad.weight })),
      ...withDeal("rest").flatMap(({ ads }) => divide(ads, Math.max(...ads.map(({ weight }) => weight)))),
    ],
  };
}

export const runKey = (slot: PageSlot, adId: string) => `${slot} ${adId}`;

/** A page that is still open may show an ad that has stopped since. */
export const COUNTED_AFTER_STOP_MS = HOUR_MS;

const stoppedLately = (at: number, now: number) => at <= now && now - at < COUNTED_AFTER_STOP_MS;

type Run = { ad: Ad; slot: PageSlot };
type StoppedRun = Run & { at: number };

interface PreviousLineup {
  runs: Map<string, Run>;
  stopped: Map<string, StoppedRun>;
  goodUntil: number;
}

/** When each ad last left each slot, if that was recently. The previous lineup's runs count as having ended with it. */
function recentlyStopped(ended: StoppedRun[], now: number, before?: PreviousLineup) {
  const replacedAt = Math.min(now, before?.goodUntil ?? now);
  const replaced = [...(before?.runs.values() ?? [])].map((run) => ({ ...run, at: replacedAt }));
  const runs = [...(before?.stopped.values() ?? []), ...ended, ...replaced]
    .filter(({ at }) => stoppedLately(at, now))
    .sort((a, b) => a.at - b.at);
  return new Map(runs.map((run) => [runKey(run.slot, run.ad._id), run]));
}

export function createLineup(
  ads: Ad[],
  campaigns: Map<string, Campaign>,
  site: Splashes,
  traffic: Traffic,
  now: number,
  before?: PreviousLineup,
) {
  const campaignOf = (ad: Ad) => campaigns.get(ad.campaignId ?? "");
  function runsAt(ad: Ad, instant: number) {
    const campaign = campaignOf(ad);
    return isRunning(ad, campaign, instant) ? slotsOf(ad, campaign, site).map((slot) => ({ ad, slot })) : [];
  }

  const runs = ads.flatMap((ad) => runsAt(ad, now));
  const ended = ads.flatMap((ad) => {
    const at = Math.min(
      ...[ad, campaignOf(ad)].map((terms) => (terms?.endsAt ? Date.parse(terms.endsAt) : Infinity)),
    );
    return stoppedLately(at, now) ? runsAt(ad, at - 1).map((run) => ({ ...run, at })) : [];
  });
  const current = [...campaigns.values()].filter(
    ({ startsAt, endsAt }) => Date.parse(startsAt) <= now && now < Date.parse(endsAt),
  );
  const adsIn = (wanted: PageSlot) => runs.filter(({ slot }) => slot === wanted).map(({ ad }) => ad);
  const comingDates = [...ads, ...campaigns.values()]
    .flatMap(({ startsAt, endsAt }) => [startsAt, endsAt].map((date) => Date.parse(date ?? "")))
    .filter((instant) => instant > now);
  return {
    madeAt: now,
    traffic,
    /** Includes those that are paused or have no ad to show. */
    sponsors: current.filter(({ sharePercent }) => sharePercent),
    runs: new Map(runs.map((run) => [runKey(run.slot, run.ad._id), run])),
    stopped: recentlyStopped(ended, now, before),
    bySlot: new Map(PAGE_SLOTS.map((slot) => [slot, candidatesOf(adsIn(slot), current)])),
    /** For the API, a cap applies to our pages' impressions and its own together. */
    forApi: ads.filter(
      (ad) => isRunning(ad, campaignOf(ad), now) && ad.impressions < (ad.maxImpressions ?? Infinity),
    ),
    /** When the next ad or campaign starts or ends. */
    goodUntil: comingDates.reduce((first, instant) => Math.min(first, instant), Infinity),
  };
}

export type Lineup = ReturnType<typeof createLineup>;
