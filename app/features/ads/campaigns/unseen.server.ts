// A campaign whose picture is broken is never seen, so it stays behind its goal and would win every draw.
import { LRUCache } from "lru-cache";
import { HOUR_MS, isWithinLast } from "~/lib/input/days";

/** A campaign that was drawn this often, for an hour, and never seen competes in only a fifth of the draws. */
const UNSEEN_DRAWS = 100;
const UNSEEN_SHARE = 0.2;

const drawsSinceSeen = new LRUCache<string, { draws: number; since: number }>({ max: 1000 });

export function noteDrawn(campaignId: string) {
  const { draws = 0, since = Date.now() } = drawsSinceSeen.get(campaignId) ?? {};
  drawsSinceSeen.set(campaignId, { draws: draws + 1, since });
}

export const noteSeen = (campaignId: string) => drawsSinceSeen.delete(campaignId);

export function chanceToCompete(campaignId: string) {
  const { draws = 0, since = 0 } = drawsSinceSeen.peek(campaignId) ?? {};
  return draws >= UNSEEN_DRAWS && !isWithinLast(HOUR_MS, since) ? UNSEEN_SHARE : 1;
}
