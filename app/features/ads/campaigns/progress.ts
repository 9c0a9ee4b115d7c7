import { DAY_MS } from "~/lib/input/days";
import { formatNumber } from "~/lib/input/format";
import { lengthOf, rangeOf } from "~/lib/input/range";
import type { Standing } from "../admin/standing";
import type { Campaign } from "./campaign";
import { CAMPAIGN_LABELS, campaignStatusOf, type CampaignStatus } from "./campaign";
import { dueAt } from "./pacing";

/** Nearer than this share of the goal, or than half a day's part of it, is on plan. */
const ON_PLAN_SHARE = 0.01;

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
export function progressOf(campaign: Campaign, lately: { since: number; impressions: number }, now: number) {
  const { goalImpressions: goal, impressions } = campaign;
  const [start, end] = [Date.parse(campaign.startsAt), Date.parse(campaign.endsAt)];
  const status = campaignStatusOf(campaign, now);
  const due = Math.round(dueAt(campaign, now));
  const tolerance = Math.max(
    1,
    (goal ?? 0) * Math.min(0.05, Math.max(ON_PLAN_SHARE, DAY_MS / 2 / (end - start))),
  );
  const isPaced = goal !== null && status !== "scheduled" && status !== "delivered";

  const watchedMs = now - Math.max(start, lately.since);
  function likelyEnd() {
    // A day has its quiet hours, so less than one says nothing.
    if (status !== "running" || watchedMs < DAY_MS) return undefined;
    if (goal && due - impressions <= tolerance) return goal;
    return Math.min(
      goal ?? Infinity,
      Math.round(impressions + (lately.impressions * (end - now)) / watchedMs),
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

/** With a goal, a price is earned impression by impression. Without one, by each day on which it was shown. */
export function earningsOf(campaign: Campaign, days: { day: string; impressions: number }[]) {
  const range = rangeOf(campaign);
  const whole = campaign.goalImpressions ?? lengthOf(range);
  let left = whole;
  // A page that stayed open past the last midnight earns no day.
  return days
    .filter(({ day }) => campaign.goalImpressions ?? day <= range.to)
    .map(({ day, impressions }) => {
      const part = Math.min(left, campaign.goalImpressions ? impressions : Math.sign(impressions));
      left -= part;
      return { month: day.slice(0, "2026-03".length), lira: ((campaign.price ?? 0) * part) / whole };
    });
}
