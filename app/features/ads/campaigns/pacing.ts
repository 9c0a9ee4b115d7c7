// A campaign with a goal is shown whenever it has delivered less than is due, and at no other time.
import { HOUR_MS } from "~/lib/days";
import type { Campaign } from "./campaign";

export type Terms = Pick<Campaign, "startsAt" | "endsAt" | "goalImpressions">;

/** It aims to finish this much early, or a twentieth of its time if that is less, so that a quiet last hour costs nothing. */
const MAX_LEAD_MS = 4 * HOUR_MS;

/** What the one that is furthest behind gets. The rest keeps the others going even if its picture is broken. */
const FIRST_SHARE = 0.8;

/** How many impressions should have been delivered by now. */
export function dueAt({ startsAt, endsAt, goalImpressions }: Terms, now: number) {
  const [start, end] = [Date.parse(startsAt), Date.parse(endsAt)];
  const span = end - start - Math.min(MAX_LEAD_MS, (end - start) / 20);
  return (goalImpressions ?? 0) * Math.min(1, Math.max(0, (now - start) / span));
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
