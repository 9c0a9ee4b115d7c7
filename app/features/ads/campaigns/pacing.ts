// A campaign with a goal is shown whenever it has delivered less than is due, and at no other time.
import { HOUR_MS } from "~/lib/input/days";
import type { Campaign } from "./campaign";

/** It aims to finish this much early, or a twentieth of its time if that is less, so that a quiet last hour costs nothing. */
const MAX_LEAD_MS = 4 * HOUR_MS;

/** What the one that is furthest behind gets. The rest keeps going the others that are behind. */
const FIRST_SHARE = 0.8;

/** How many impressions should have been delivered by now. */
export function dueAt({ startsAt, endsAt, goalImpressions, replanned }: Campaign, now: number) {
  const [start, end] = [Date.parse(replanned?.at ?? startsAt), Date.parse(endsAt)];
  const span = end - start - Math.min(MAX_LEAD_MS, (end - start) / 20);
  const base = replanned?.impressions ?? 0;
  return base + ((goalImpressions ?? 0) - base) * Math.min(1, Math.max(0, (now - start) / span));
}

/** With more days or a lower goal it may be far ahead. It then spreads what is left, instead of waiting off the site. */
export function replan(campaign: Campaign, now: number): Campaign["replanned"] {
  const { impressions, goalImpressions, startsAt, endsAt } = campaign;
  const from = Math.max(now, Date.parse(startsAt));
  const isAhead = impressions > dueAt({ ...campaign, replanned: null }, now);
  const hasMoreToDo = impressions < (goalImpressions ?? 0) && from < Date.parse(endsAt);
  return isAhead && hasMoreToDo ? { at: new Date(from).toISOString(), impressions } : null;
}

/**
 * Shares a slot among the campaigns that are behind, and gives nothing if none is. Serving the one with the smallest
 * part of its due first is what gives each the same part of its goal when there isn't enough for all.
 */
export function shareAmongBehind<Entrant extends { campaign: Campaign }>(entrants: Entrant[], now: number) {
  const behind = entrants
    .map((entrant) => {
      const { campaign } = entrant;
      const need =
        (campaign.goalImpressions ?? 0) / (Date.parse(campaign.endsAt) - Date.parse(campaign.startsAt));
      return { entrant, need, part: campaign.impressions / Math.max(1, dueAt(campaign, now)) };
    })
    .filter(({ part }) => part < 1);
  const smallest = Math.min(...behind.map(({ part }) => part));
  const first = behind.find(({ part }) => part === smallest);
  const needs = behind.reduce((sum, { need }) => sum + need, 0);
  return behind.map((one) => ({
    ...one.entrant,
    share: (one === first ? FIRST_SHARE : 0) + ((1 - FIRST_SHARE) * one.need) / needs,
  }));
}
