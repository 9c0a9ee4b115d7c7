import { getSite } from "~/features/settings/site.server";
import { addDays, startOfDay, today } from "~/lib/input/days";
import { sum } from "~/lib/sum";
import { NOT_SHOWN } from "../admin/standing";
import { getAds, getLineup } from "../delivery.server";
import { firstRunOf, slotsOf } from "../lineup";
import type { Campaign } from "./campaign";
import { listOpenCampaigns, pageOfEndedCampaigns } from "./campaigns.server";
import { deliveryByDay } from "./earnings.server";
import { findBlocker } from "./blockers.server";
import { progressOf } from "./progress";

const LATELY_DAYS = 7;

export async function withProgress(campaign: Campaign) {
  const firstDay = addDays(today(), -LATELY_DAYS);
  const [site, lineup, days] = [
    await getSite(),
    await getLineup(),
    await deliveryByDay(campaign._id, firstDay),
  ];
  const ads = (await getAds()).byCampaign.get(campaign._id) ?? [];
  const lately = {
    since: startOfDay(firstDay),
    impressions: sum(days.map(({ impressions }) => impressions)),
  };
  const now = Date.now();
  const progress = progressOf(campaign, lately, now, lineup.traffic);
  const isOver = progress.status === "ended" || progress.status === "delivered";
  const blocker =
    isOver || campaign.isPaused
      ? undefined
      : await findBlocker(campaign, { ads, site, lineup, lastDay: days.at(-1)?.day });
  const filled = ads
    .filter((ad) => firstRunOf(ad, campaign, now))
    .flatMap((ad) => slotsOf(ad, campaign, site));
  return {
    ...campaign,
    ...progress,
    ...(blocker && progress.status === "running" && { standing: NOT_SHOWN, likelyEnd: undefined }),
    blocker,
    emptySlots: campaign.slots.filter((slot) => !isOver && !filled.includes(slot)),
  };
}

export type CampaignRow = Awaited<ReturnType<typeof withProgress>>;

export const listOpenRows = async () => Promise.all((await listOpenCampaigns()).map(withProgress));

const PAGE_SIZE = 10;

export async function pageOfEndedRows(wantedPage: number) {
  const ended = await pageOfEndedCampaigns(wantedPage, PAGE_SIZE);
  return { ...ended, items: await Promise.all(ended.items.map(withProgress)) };
}
