// A campaign with a goal is shown whenever it has delivered less than is due, and at no other time.
import { DAY_MS } from "~/lib/input/days";
import { sum } from "~/lib/sum";
import type { Campaign } from "./campaign";
import type { Traffic } from "./traffic";

/** A campaign aims to finish early by up to this much of a day's traffic, so that a quiet last hour costs nothing. */
const MAX_LEAD_DAYS = 1 / 6;

/** A campaign is on plan within this part of its goal, or within half a day's delivery. */
const ON_PLAN_SHARE = 0.01;

/**
 * The rest of the slot is divided among all the campaigns that are behind. With too few visitors for every goal, all
 * then end with about the same part of theirs.
 */
const FURTHEST_BEHIND_SHARE = 0.8;

/** How many impressions should have been delivered by now. */
export function dueAt(campaign: Campaign, now: number, traffic: Traffic) {
  const { startsAt, endsAt, goalImpressions, replanned } = campaign;
  const start = Date.parse(replanned?.at ?? startsAt);
  const whole = traffic(start, Date.parse(endsAt));
  const span = whole - Math.min(MAX_LEAD_DAYS, whole / 20);
  const base = replanned?.impressions ?? 0;
  return base + ((goalImpressions ?? 0) - base) * Math.min(1, traffic(start, now) / span);
}

/** By how many impressions a campaign may differ from what is due, and still be on plan. */
export function toleranceOf({ startsAt, endsAt, goalImpressions }: Campaign) {
  const halfADay = DAY_MS / 2 / (Date.parse(endsAt) - Date.parse(startsAt));
  return Math.max(1, (goalImpressions ?? 0) * Math.min(0.05, Math.max(ON_PLAN_SHARE, halfADay)));
}

/** More days or a lower goal can put a campaign far ahead. Pacing then restarts, so that it isn't left unshown. */
export function replan(campaign: Campaign, now: number, traffic: Traffic): Campaign["replanned"] {
  const { impressions, goalImpressions, startsAt, endsAt } = campaign;
  const from = Math.max(now, Date.parse(startsAt));
  const isAhead = impressions > dueAt({ ...campaign, replanned: null }, now, traffic);
  const hasMoreToDo = impressions < (goalImpressions ?? 0) && from < Date.parse(endsAt);
  return isAhead && hasMoreToDo ? { at: new Date(from).toISOString(), impressions } : null;
}

/**
 * Shares a slot among the campaigns that are behind, and gives nothing if none is. Serving the one with the smallest
 * part of its due first is what gives each the same part of its goal when there isn't enough for all.
 */
export function shareAmongBehind<Candidate extends { campaign: Campaign }>(
  candidates: Candidate[],
  now: number,
  traffic: Traffic,
) {
  const behind = candidates
    .map((candidate) => {
      const { campaign } = candidate;
      const need =
        (campaign.goalImpressions ?? 0) / (Date.parse(campaign.endsAt) - Date.parse(campaign.startsAt));
      return { candidate, need, part: campaign.impressions / Math.max(1, dueAt(campaign, now, traffic)) };
    })
    .filter(({ part }) => part < 1);
  const smallest = Math.min(...behind.map(({ part }) => part));
  const first = behind.find(({ part }) => part === smallest);
  const needs = sum(behind.map(({ need }) => need));
  return behind.map((one) => ({
    ...one.candidate,
    share: (one === first ? FURTHEST_BEHIND_SHARE : 0) + ((1 - FURTHEST_BEHIND_SHARE) * one.need) / needs,
  }));
}
