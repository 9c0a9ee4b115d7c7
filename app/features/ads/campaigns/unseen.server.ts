// Showings that were sent for a campaign and not yet seen: they may still be loading, or the picture may be broken.
import { LRUCache } from "lru-cache";
import { kept } from "~db/store";
import { HOUR_MS, isWithinLast } from "~/lib/input/days";
import type { Campaign } from "./campaign";

/**
 * A campaign whose picture is broken stays behind its goal, and would win every draw. So one that was drawn this
 * often, for an hour, and never seen competes in only a fifth of the draws.
 */
const UNSEEN_DRAWS = 100;
const UNSEEN_SHARE = 0.2;

/** Unseen showings stop being pending this long after the campaign's last one was sent. */
const PENDING_MS = 60_000;

const FAILURES_IN_A_ROW = 20;

const failuresSinceSeen = kept(() => new LRUCache<string, number>({ max: 1000 }));
const drawsSinceSeen = kept(() => new LRUCache<string, { draws: number; since: number }>({ max: 1000 }));
const pendingShowings = kept(() => new LRUCache<string, { showings: number; lastAt: number }>({ max: 1000 }));

function countPending(campaignId: string) {
  const { showings = 0, lastAt = 0 } = pendingShowings().get(campaignId) ?? {};
  return isWithinLast(PENDING_MS, lastAt) ? showings : 0;
}

export function recordSent(campaignId: string) {
  pendingShowings().set(campaignId, { showings: countPending(campaignId) + 1, lastAt: Date.now() });
}

export function recordDrawn(campaignId: string) {
  const { draws = 0, since = Date.now() } = drawsSinceSeen().get(campaignId) ?? {};
  drawsSinceSeen().set(campaignId, { draws: draws + 1, since });
  recordSent(campaignId);
}

export const recordFailed = (campaignId: string) =>
  failuresSinceSeen().set(campaignId, (failuresSinceSeen().get(campaignId) ?? 0) + 1);

/** Whether the campaign's pictures have failed to load for many visitors in a row. */
export const isFailing = (campaignId: string) =>
  (failuresSinceSeen().get(campaignId) ?? 0) >= FAILURES_IN_A_ROW;

export function recordSeen(campaignId: string) {
  drawsSinceSeen().delete(campaignId);
  failuresSinceSeen().delete(campaignId);
  const drawn = pendingShowings().get(campaignId);
  if (drawn) drawn.showings = Math.max(0, drawn.showings - 1);
}

export function isNeverSeen(campaignId: string) {
  const { draws = 0, since = 0 } = drawsSinceSeen().peek(campaignId) ?? {};
  return draws >= UNSEEN_DRAWS && !isWithinLast(HOUR_MS, since);
}

/** False while the pending showings could complete the campaign's goal. */
export const needsMore = ({ _id, impressions, goalImpressions }: Campaign) =>
  impressions + countPending(_id) < (goalImpressions ?? Infinity);

export const mayCompete = (campaign: Campaign) =>
  needsMore(campaign) && (!isNeverSeen(campaign._id) || Math.random() < UNSEEN_SHARE);
