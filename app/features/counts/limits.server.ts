// How much one visitor, and one address whatever browsers it names, may count. COUNT_LIMIT=0 turns it all off.
import { LRUCache } from "lru-cache";
import { getSite } from "~/features/settings/site.server";
import type { Caller } from "~/lib/http/caller.server";
import { isWithinLast } from "~/lib/input/days";
import { settings } from "~/lib/runtime/settings.server";
import { CEILINGS } from "./count";
import { visitorOf, type Visitor } from "./visitors.server";

const LIMIT_WINDOW_MS = 60_000;

const recentCounts = new LRUCache<string, { count: number; since: number }>({ max: 20_000 });
/** By hashes that change each day, and in memory only. */
const dailyCounts = new LRUCache<string, number>({ max: 40_000 });

/** The environment wins over 'Ayarlar'. */
export const getCountLimit = async () =>
  settings.COUNT_LIMIT ?? Math.ceil((await getSite()).dailyCeiling / CEILINGS.timesForViews);

export type LimitedVisitor = Visitor & { limit: number };

export const limitedVisitorOf = async (caller: Caller) => ({
  limit: await getCountLimit(),
  ...visitorOf(caller),
});

export function isOverLimit(visitor: LimitedVisitor, item: string) {
  if (visitor.limit === 0) return false;
  const key = visitor.hash + item;
  const recent = recentCounts.get(key);
  if (recent && isWithinLast(LIMIT_WINDOW_MS, recent.since)) return ++recent.count > visitor.limit;
  recentCounts.set(key, { count: 1, since: Date.now() });
  return false;
}

export function isOverCeiling({ addressHash, limit }: LimitedVisitor, item: string, ceiling: number) {
  if (limit === 0) return false;
  const key = addressHash + item;
  const count = (dailyCounts.get(key) ?? 0) + 1;
  dailyCounts.set(key, count);
  return count > ceiling;
}
