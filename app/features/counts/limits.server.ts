// How much a visitor may count in a minute, and an address in a day. COUNT_LIMIT=0 turns both limits off.
import { sql } from "kysely";
import { db, kept } from "~db/store";
import type { Caller } from "~/lib/http/caller.server";
import { addDays, DAY_MS, today } from "~/lib/input/days";
import { cached } from "~/lib/runtime/cache.server";
import { Limiter } from "~/lib/runtime/limiter.server";
import { settings } from "~/lib/runtime/settings.server";
import { limitsForTraffic, limitsOf, type LeftOutReason, type Limits } from "./count";
import { isCrawler } from "./crawlers.server";
import { visitorOf, type Visitor } from "./visitors.server";

const perMinute = kept(() => new Limiter({ periodMs: 60_000, maxKeys: 20_000 }));
/** An address's hash changes at midnight, so its counts begin again then. */
const perDay = kept(() => new Limiter({ periodMs: DAY_MS, maxKeys: 40_000 }));

const DAYS_USED = 14;
/** A younger site's missing days count as empty, so that a flood on its first days isn't taken for the usual. */
const MIN_DAYS = 7;
/**
 * More than people see. An address adds no more visitors than its ceiling, and 2% of 40 views for each is less than
 * that ceiling. So it can't raise its own, however many ads it counts.
 */
const MAX_VIEWS_PER_VISITOR = 40;

/** The slot views that more than half of the recent days reached, so that a spike or a short flood changes nothing. */
async function readUsualViews(until: string) {
  const days = await db
    .selectFrom("site_hours")
    .select(sql<number>`min(sum(inventory), ${MAX_VIEWS_PER_VISITOR} * sum(visitors))`.as("views"))
    .where("day", ">=", addDays(until, -DAYS_USED))
    .where("day", "<", until)
    .groupBy("day")
    .orderBy("views", "desc")
    .execute();
  return days[Math.floor(Math.max(days.length, MIN_DAYS) / 2)]?.views ?? 0;
}

const getGrownLimits = cached(today, async (day) => limitsForTraffic(await readUsualViews(day)));

const getLimits = () =>
  settings.COUNT_LIMIT === undefined ? getGrownLimits() : limitsOf(settings.COUNT_LIMIT);

function whyNotAPerson(caller: Caller): LeftOutReason | undefined {
  if (isCrawler(caller.userAgent)) return "crawler";
  if (caller.isAutomatic) return "automatic";
  if (caller.isOperator) return "operator";
}

/** `excludedAs` is set if nothing that this caller does is counted. */
export type LimitedVisitor = Visitor & { limits: Limits; excludedAs?: LeftOutReason };

export const limitedVisitorOf = async (caller: Caller) => ({
  limits: await getLimits(),
  excludedAs: whyNotAPerson(caller),
  ...visitorOf(caller),
});

/** Counts the item against the visitor's limit for a minute. */
export const isOverLimit = ({ hash, limits }: LimitedVisitor, item: string) =>
  limits.perMinute > 0 && !perMinute().take(hash + item, limits.perMinute);

/** Counts the item against the address's ceiling for the day, whichever browsers the address names. */
export const isOverCeiling = ({ addressHash, limits }: LimitedVisitor, item: string, ceiling: number) =>
  limits.perMinute > 0 && !perDay().take(addressHash + item, ceiling);
