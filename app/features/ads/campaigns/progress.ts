import { DAY_MS } from "~/lib/input/days";
import { formatNumber } from "~/lib/input/format";
import type { Standing } from "../admin/standing";
import type { Campaign } from "./campaign";
import { CAMPAIGN_LABELS, campaignStatusOf, type CampaignStatus } from "./campaign";
import { dueAt, toleranceOf } from "./pacing";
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

/** Where a campaign stands. `lately` is what it has delivered since that instant, a few days ago. */
export function progressOf(
  campaign: Campaign,
  lately: { since: number; impressions: number },
  now: number,
  traffic: Traffic,
) {
  const { goalImpressions: goal, impressions } = campaign;
  const [start, end] = [Date.parse(campaign.startsAt), Date.parse(campaign.endsAt)];
  const status = campaignStatusOf(campaign, now);
  const due = Math.round(dueAt(campaign, now, traffic));
  const tolerance = toleranceOf(campaign);
  const isPaced = goal !== null && status !== "scheduled" && status !== "delivered";

  const watchedSince = Math.max(start, lately.since);
  function likelyEnd() {
    // A day has its quiet hours, so less than one says nothing.
    if (status !== "running" || now - watchedSince < DAY_MS) return undefined;
    if (goal && due - impressions <= tolerance) return goal;
    return Math.min(
      goal ?? Infinity,
      Math.round(impressions + (lately.impressions * traffic(now, end)) / traffic(watchedSince, now)),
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

export type Progress = ReturnType<typeof progressOf>;
