import { db, kept } from "~db/store";
import { getSite } from "~/features/settings/site.server";
import { groupBy } from "~/lib/group-by";
import { DAY_MS, isWithinLast, startOfDay } from "~/lib/input/days";
import { invalidate, cached } from "~/lib/runtime/cache.server";
import { sum } from "~/lib/sum";
import { formatOf, type Ad, type AdFormat, type PageSlot } from "./ad";
import { listAds } from "./ads.server";
import { listCampaigns } from "./campaigns/campaigns.server";
import { shareAmongBehind } from "./campaigns/pacing";
import { recordShare, totalShare, weightOfShare, type SlotView } from "./campaigns/shares.server";
import { getTraffic } from "./campaigns/traffic.server";
import { isFailing, recordPicture } from "./dead-pictures.server";
import { drawByWeight } from "./draw.server";
import { COUNTED_AFTER_STOP_MS, createLineup, divide, runKey, type Lineup } from "./lineup";

/** The ads' counters are as old as the last invalidation. Reaching a cap causes one. */
export const getAds = cached("ads", async () => {
  const ads = await listAds();
  const campaigns = await listCampaigns();
  return {
    ads,
    byId: new Map(ads.map((ad) => [ad._id, ad])),
    byCampaign: groupBy(ads, ({ campaignId }) => campaignId),
    campaigns: new Map(campaigns.map((campaign) => [campaign._id, campaign])),
  };
});

/** Updates the cached total that pacing reads. No page is invalidated until the goal is reached. */
export async function recordDelivered(campaignId: string, impressions: number) {
  const campaign = (await getAds()).campaigns.get(campaignId);
  if (!campaign || impressions <= campaign.impressions) return;
  const goal = campaign.goalImpressions ?? Infinity;
  if (campaign.impressions < goal && impressions >= goal) invalidate(["ads", "draws"]);
  else campaign.impressions = impressions;
}

/** Lets later draws correct for what visitors have seen. */
export function recordSlotViews({ bySlot }: Lineup, slotViews: SlotView[]) {
  for (const slotView of slotViews) {
    if (slotView.pictureKey) recordPicture(slotView.pictureKey, slotView.isFailed);
    for (const { campaign } of bySlot.get(slotView.slot)?.sponsors ?? []) recordShare(campaign, slotView);
  }
}

const A_MIDNIGHT = startOfDay("2000-01-01");
/** Every count asks for the lineup, and this is far cheaper than writing out a date. */
const dayNumberOf = (instant: number) => Math.floor((instant - A_MIDNIGHT) / DAY_MS);

/** The next lineup uses this to find the ads that have stopped but may still be on open pages. */
const last = kept((): { lineup?: Lineup } => ({}));

async function loadLineup() {
  const { ads, campaigns } = await getAds();
  const site = await getSite();
  const traffic = await getTraffic();
  return (last().lineup = createLineup(ads, campaigns, site, traffic, Date.now(), last().lineup));
}

/** The ads that are running at this instant. It is made again when an ad or a setting changes, or a date passes. */
export const getLineup = cached(["ads", "site"], loadLineup, {
  isCurrent({ madeAt, goodUntil }) {
    const now = Date.now();
    // A lineup from the future was made before the clock was set back. The expected traffic changes at midnight.
    return madeAt <= now && now < goodUntil && dayNumberOf(now) === dayNumberOf(madeAt);
  },
});

export const listRunningAds = async () => [
  ...new Set([...(await getLineup()).runs.values()].map(({ ad }) => ad)),
];

/** The ad, if it runs in that slot or did within the last hour. */
export async function findRun(slot: PageSlot, adId: string) {
  const { runs, stopped } = await getLineup();
  const key = runKey(slot, adId);
  if (runs.has(key)) return runs.get(key)?.ad;
  const past = stopped.get(key);
  return past && isWithinLast(COUNTED_AFTER_STOP_MS, past.at) ? past.ad : undefined;
}

/** A campaign whose pictures are dead stays behind its goal, and would win every draw. It competes in this part of them. */
const FAILING_SHARE = 0.2;

/**
 * Sponsors get their shares. What they leave goes to the campaigns with goals as far as those need it, and otherwise
 * by weight to the others. A draw reads only what visitors have reported, and records nothing, so a page that no
 * person sees changes no other.
 */
export function drawAd({ bySlot, traffic }: Lineup, slot: PageSlot, ticket: number) {
  const { sponsors = [], withGoals = [], others = [] } = bySlot.get(slot) ?? {};
  const competing = withGoals.filter(({ ads }) => !ads.every(isFailing) || Math.random() < FAILING_SHARE);
  const paced = shareAmongBehind(competing, Date.now(), traffic).flatMap(({ ads, share }) =>
    divide(ads, share),
  );
  const rest = paced.length > 0 ? paced : others;
  const left = 1 - totalShare(sponsors.map(({ campaign }) => campaign)) / 100;
  const restWeight = sum(rest.map(({ weight }) => weight));
  return drawByWeight<{ ad?: Ad; weight: number }>(
    [
      ...sponsors.flatMap(({ campaign, ads }) => divide(ads, weightOfShare(campaign, slot))),
      ...(rest.length > 0
        ? rest.map(({ ad, weight }) => ({ ad, weight: (left * weight) / restWeight }))
        : [{ weight: left }]),
    ],
    ticket,
  )?.ad;
}

/** For the API's slot calls, which never give a campaign's ads. */
export const drawApiAd = async (format: AdFormat) =>
  drawByWeight((await getLineup()).forApi.filter((ad) => !ad.campaignId && formatOf(ad) === format));

/** A page that is still open may show an ad that was just deleted, so its link works for one more day. */
export async function findAdTarget(id: string) {
  const row = await db
    .selectFrom("ads")
    .select(["href", "deleted_at"])
    .where("id", "=", id)
    .executeTakeFirst();
  return row && (row.deleted_at ?? Infinity) > Date.now() - DAY_MS ? row.href : undefined;
}

/** What anyone may know about an ad. */
export const toPublicAd = ({ _id, name, href, imageUrl, adType, isActive, isSplash }: Ad) => ({
  _id,
  name,
  href,
  imageUrl,
  adType,
  isActive,
  isSplash,
});
