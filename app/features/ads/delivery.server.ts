import { db } from "~db/connection";
import { getSite } from "~/features/settings/site.server";
import { DAY_MS, HOUR_MS, isWithinLast } from "~/lib/input/days";
import { outdate, remembered } from "~/lib/runtime/freshness.server";
import { formatOf, type Ad, type AdFormat, type PageSlot } from "./ad";
import { listAds } from "./ads.server";
import { listCampaigns } from "./campaigns/campaigns.server";
import { shareAmongBehind } from "./campaigns/pacing";
import { drawByWeight } from "./draw.server";
import { createLineup, divide, runKey, type Lineup, type Splashes } from "./lineup";

/** A page that is still open may show an ad that has stopped since. */
const COUNTED_AFTER_STOP_MS = HOUR_MS;

/** An ad's counters in here are as of the last change; reaching a cap is such a change. */
const getAds = remembered("ads", async () => {
  const [ads, campaigns] = [await listAds(), await listCampaigns()];
  return {
    ads,
    byId: new Map(ads.map((ad) => [ad._id, ad])),
    campaigns: new Map(campaigns.map((campaign) => [campaign._id, campaign])),
  };
});

export const isKnownAd = async (id: string) => (await getAds()).byId.has(id);

/** A campaign that was drawn this often, for an hour, and never seen may have a broken picture. */
const UNSEEN_DRAWS = 100;
/** It then competes in only this part of the draws, until it is seen again. */
const UNSEEN_SHARE = 0.2;
const unseen = new Map<string, { draws: number; since: number }>();

function isUnseen(campaignId: string) {
  const { draws = 0, since = 0 } = unseen.get(campaignId) ?? {};
  return draws >= UNSEEN_DRAWS && !isWithinLast(HOUR_MS, since);
}

/** Keeps pacing up with what has been stored. No page is outdated by that until the goal is reached. */
export async function noteDelivered(campaignId: string, impressions: number) {
  unseen.delete(campaignId);
  const campaign = (await getAds()).campaigns.get(campaignId);
  if (!campaign || impressions <= campaign.impressions) return;
  const goal = campaign.goalImpressions ?? Infinity;
  if (campaign.impressions < goal && impressions >= goal) outdate(["ads", "draws"]);
  else campaign.impressions = impressions;
}

let current: { lineup: Lineup; ads: Ad[]; site: Splashes } | undefined;
/** When each ad last left each slot, by `runKey`. */
const stopped = new Map<string, { ad: Ad; at: number }>();

/** The ads that are running at this instant. */
export async function getLineup() {
  const [{ ads, campaigns }, site] = [await getAds(), await getSite()];
  const now = Date.now();
  const before = current?.lineup;
  // A lineup from the future was made before the clock was set back.
  if (
    before &&
    current?.ads === ads &&
    current.site === site &&
    now >= before.madeAt &&
    now < before.goodUntil
  )
    return before;

  const lineup = createLineup(ads, campaigns, site, now);
  const left = [...(before?.runs.values() ?? [])].map((run) => ({
    ...run,
    at: Math.min(now, before?.goodUntil ?? now),
  }));
  for (const run of [...lineup.ended, ...left]) {
    const key = runKey(run.slot, run.ad._id);
    if (!isWithinLast(now - run.at, stopped.get(key)?.at ?? 0)) stopped.set(key, run);
  }
  current = { lineup, ads, site };
  return lineup;
}

/** The ad, as it is in that slot or was within the last hour. */
export async function findRun(slot: PageSlot, adId: string) {
  const key = runKey(slot, adId);
  const running = (await getLineup()).runs.get(key);
  if (running) return running.ad;
  const past = stopped.get(key);
  return past && isWithinLast(COUNTED_AFTER_STOP_MS, past.at) ? past.ad : undefined;
}

/** Campaigns with goals come first, as far as they need. The rest goes by weight to the others. */
export function drawAd({ bySlot }: Lineup, slot: PageSlot, ticket: number) {
  const { withGoals = [], others = [] } = bySlot.get(slot) ?? {};
  const competing = withGoals.filter(
    ({ campaign }) => !isUnseen(campaign._id) || Math.random() < UNSEEN_SHARE,
  );
  const paced = shareAmongBehind(competing, Date.now()).flatMap(({ ads, share }) => divide(ads, share));
  const ad = drawByWeight(paced.length > 0 ? paced : others, ticket)?.ad;
  if (ad?.campaignId) {
    const { draws = 0, since = Date.now() } = unseen.get(ad.campaignId) ?? {};
    unseen.set(ad.campaignId, { draws: draws + 1, since });
  }
  return ad;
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
