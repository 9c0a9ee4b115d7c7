// How much a visitor may count in a minute, and an address in a day. COUNT_LIMIT=0 turns both limits off.
import { kept } from "~db/store";
import { getSite } from "~/features/settings/site.server";
import type { Caller } from "~/lib/http/caller.server";
import { DAY_MS } from "~/lib/input/days";
import { Limiter } from "~/lib/runtime/limiter.server";
import { settings } from "~/lib/runtime/settings.server";
import { CEILINGS, type LeftOutReason } from "./count";
import { isCrawler } from "./crawlers.server";
import { visitorOf, type Visitor } from "./visitors.server";

const perMinute = kept(() => new Limiter({ periodMs: 60_000, maxKeys: 20_000 }));
/** An address's hash changes at midnight, so its counts begin again then. */
const perDay = kept(() => new Limiter({ periodMs: DAY_MS, maxKeys: 40_000 }));

/** The environment wins over 'Ayarlar'. */
export const getCountLimit = async () =>
  settings.COUNT_LIMIT ?? Math.ceil((await getSite()).dailyCeiling / CEILINGS.timesForViews);

function whyNotAPerson(caller: Caller): LeftOutReason | undefined {
  if (isCrawler(caller.userAgent)) return "crawler";
  if (caller.isAutomatic) return "automatic";
  if (caller.isOperator) return "operator";
}

/** `excludedAs` is set if nothing that this caller does is counted. */
export type LimitedVisitor = Visitor & { limit: number; excludedAs?: LeftOutReason };

export const limitedVisitorOf = async (caller: Caller) => ({
  limit: await getCountLimit(),
  excludedAs: whyNotAPerson(caller),
  ...visitorOf(caller),
});

/** Counts the item against the visitor's limit for a minute. */
export const isOverLimit = ({ hash, limit }: LimitedVisitor, item: string) =>
  limit > 0 && !perMinute().take(hash + item, limit);

/** Counts the item against the address's ceiling for the day, whichever browsers the address names. */
export const isOverCeiling = ({ addressHash, limit }: LimitedVisitor, item: string, ceiling: number) =>
  limit > 0 && !perDay().take(addressHash + item, ceiling);
