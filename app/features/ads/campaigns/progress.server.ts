import { getSite } from "~/features/settings/site.server";
import { DAY_MS } from "~/lib/input/days";
import { formatNumber } from "~/lib/input/format";
import { NOT_SHOWN, type Standing } from "../admin/standing";
import { getAds, getLineup } from "../delivery.server";
import { firstRunOf, slotsOf } from "../lineup";
import { findBlocker } from "./blockers.server";
import { CAMPAIGN_LABELS, campaignStatusOf, isOver, type Campaign, type CampaignStatus } from "./campaign";
import { listOpenCampaigns, pageOfEndedCampaigns } from "./campaigns.server";
import { recentDelivery } from "./judging.server";
import { dueAt, toleranceOf } from "./pacing";
import { awaitsRenewal } from "./renewals.server";
import type { Traffic } from "./traffic";

const STANDINGS: Record<CampaignStatus, Standing> = {
  running: { label: "Yayında", tone: "good" },
  scheduled: { label: "Planlandı", tone: "accent" },
  ended: { label: "Bitti", tone: "neutral" },
  delivered: { label: "Hedefe ulaştı", tone: "good" },
  paused: { label: CAMPAIGN_LABELS.isPaused, tone: "warning" },
};

function paceOf(lead: number, tolerance: number): Standing {
  if (Math.abs(lead) <= tolerance) return { label: "Planlandığı gibi", tone: "good" };
  const count = `${formatNumber(Math.abs(lead))} gösterim`;
  return lead > 0
    ? { label: `${count} önde`, tone: "accent" }
    : { label: `${count} geride`, tone: "warning" };
}

/** `recent` is what the campaign has delivered since it has been able to run as it does now. */
export function progressOf(
  campaign: Campaign,
  recent: { since: number; impressions: number },
  now: number,
  traffic: Traffic,
) {
  const { goalImpressions: goal, impressions } = campaign;
  const end = Date.parse(campaign.endsAt);
  const status = campaignStatusOf(campaign, now);
  const due = Math.round(dueAt(campaign, now, traffic));
  const tolerance = toleranceOf(campaign);
  const isPaced = goal !== null && status !== "scheduled" && status !== "delivered";

  const watchedSince = Math.max(Date.parse(campaign.startsAt), recent.since);
  function likelyEnd() {
    // Traffic varies by the hour, so a forecast needs at least a whole day.
    if (status !== "running" || now - watchedSince < DAY_MS) return undefined;
    if (goal && due - impressions <= tolerance) return goal;
    return Math.min(
      goal ?? Infinity,
      Math.round(impressions + (recent.impressions * traffic(now, end)) / traffic(watchedSince, now)),
    );
  }
  return {
    status,
    standing: STANDINGS[status],
    due,
    pace: isPaced ? paceOf(impressions - due, status === "ended" ? 0 : tolerance) : undefined,
    likelyEnd: likelyEnd(),
  };
}

export async function withProgress(campaign: Campaign) {
  const site = await getSite();
  const lineup = await getLineup();
  const ads = (await getAds()).byCampaign.get(campaign._id) ?? [];
  const recent = await recentDelivery(campaign, ads);
  const now = Date.now();
  const progress = progressOf(campaign, recent, now, lineup.traffic);
  const blocker =
    isOver(progress.status) || campaign.isPaused
      ? undefined
      : await findBlocker(campaign, ads, site, lineup, recent);
  const filled = ads
    .filter((ad) => firstRunOf(ad, campaign, now))
    .flatMap((ad) => slotsOf(ad, campaign, site));
  return {
    ...campaign,
    ...progress,
    ...(blocker && progress.status === "running" && { standing: NOT_SHOWN, likelyEnd: undefined }),
    blocker,
    awaitsRenewal: await awaitsRenewal(campaign),
    emptySlots: campaign.slots.filter((slot) => !isOver(progress.status) && !filled.includes(slot)),
  };
}

export type CampaignRow = Awaited<ReturnType<typeof withProgress>>;

export const listOpenRows = async () => Promise.all((await listOpenCampaigns()).map(withProgress));

export async function pageOfEndedRows(page: number) {
  const ended = await pageOfEndedCampaigns(page);
  return { ...ended, items: await Promise.all(ended.items.map(withProgress)) };
}
