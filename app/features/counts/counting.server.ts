import { LRUCache } from "lru-cache";
import type { AdFormat, PageSlot } from "~/features/ads/ad";
import { adNotFound } from "~/features/ads/ads.server";
import { drawByWeight, getLineup, isKnownAd } from "~/features/ads/delivery.server";
import { gameNotFound } from "~/features/games/games.server";
import { getShelf } from "~/features/games/shelf.server";
import type { Caller } from "~/lib/caller.server";
import { isWithinLast } from "~/lib/days";
import { newId } from "~/lib/random.server";
import { settings } from "~/lib/settings.server";
import type { LeftOutReason } from "./count";
import { isCrawler } from "./crawlers.server";
import { record, type CountedEvent, type Entry } from "./ledger.server";
import { visitorOf, type Visitor } from "./visitors.server";

const LIMIT_WINDOW_MS = 60_000;

const recentCounts = new LRUCache<string, { count: number; since: number }>({ max: 20_000 });
/** Spares the database a look-up; forgetting one only costs that look-up. */
const storedVisitors = new LRUCache<string, true>({ max: 10_000 });
const clickedShowings = new LRUCache<string, true>({ max: 10_000 });

/**
 * Part of every ad link, and renewed at each counted click. A second tap on the same link is thereby told
 * from a click on a later showing, while pages stay the same for everyone and keep their ETags.
 */
export let linkMark = "";
function renewLinkMark() {
  linkMark = newId().slice(0, 6);
}
renewLinkMark();

function isOverLimit(key: string) {
  if (settings.COUNT_LIMIT === 0) return false;
  const recent = recentCounts.get(key);
  if (recent && isWithinLast(LIMIT_WINDOW_MS, recent.since)) return ++recent.count > settings.COUNT_LIMIT;
  recentCounts.set(key, { count: 1, since: Date.now() });
  return false;
}

function whyNotAPerson(caller: Caller): LeftOutReason | undefined {
  if (isCrawler(caller.userAgent)) return "crawler";
  if (caller.isAutomatic) return "automatic";
}

/** The event itself, or a note of why it was left out. */
function judge(event: CountedEvent, caller: Caller, visitor: Visitor): Entry {
  const reason =
    whyNotAPerson(caller) ?? (isOverLimit(visitor.hash + event.kind + event.id) ? "limit" : undefined);
  return reason ? { kind: "leftOut", day: visitor.day, reason } : { ...event, day: visitor.day };
}

/** Whoever is counted on our pages is also one of the day's visitors. */
async function recordFromPage(entries: Entry[], caller: Caller, visitor: Visitor) {
  const isNew = !storedVisitors.has(visitor.hash) && !whyNotAPerson(caller);
  if (isNew) entries.push({ kind: "visitor", day: visitor.day, visitor });
  if (entries.length > 0) await record(entries);
  if (isNew) storedVisitors.set(visitor.hash, true);
}

async function requireItem({ kind, id }: CountedEvent) {
  if (kind === "play" && !(await getShelf()).byId.has(id)) throw gameNotFound();
  if (kind !== "play" && !(await isKnownAd(id))) throw adNotFound();
}

export const countVisit = (caller: Caller) => recordFromPage([], caller, visitorOf(caller));

export async function countOnPage(event: CountedEvent, caller: Caller) {
  await requireItem(event);
  const visitor = visitorOf(caller);
  await recordFromPage([judge(event, caller, visitor)], caller, visitor);
}

export async function countFromApi(kind: "play" | "click", id: string, caller: Caller) {
  const event: CountedEvent = kind === "play" ? { kind, id, fromApi: true } : { kind, id, slot: "api" };
  await requireItem(event);
  await record([judge(event, caller, visitorOf(caller))]);
}

interface FollowedLink {
  id: string;
  slot: PageSlot;
  /** Tells this showing from the visitor's earlier ones. */
  mark: string;
  impressionWasCounted: boolean;
}

/** One click for each showing. A click proves that the ad was seen, so it brings the impression with it. */
export async function countFollowedLink(
  { id, slot, mark, impressionWasCounted }: FollowedLink,
  caller: Caller,
) {
  const click: CountedEvent = { kind: "click", id, slot };
  await requireItem(click);
  const visitor = visitorOf(caller);
  const { day } = visitor;
  const showing = visitor.hash + id + slot + mark;
  if (clickedShowings.has(showing)) return void (await record([{ kind: "leftOut", day, reason: "repeat" }]));

  const entries = [judge(click, caller, visitor)];
  if (entries[0]?.kind === "click") {
    clickedShowings.set(showing, true);
    renewLinkMark();
    if (!impressionWasCounted) entries.push(judge({ kind: "impression", id, slot }, caller, visitor));
  }
  await recordFromPage(entries, caller, visitor).catch((error: unknown) => {
    // The next tap is then no repeat.
    clickedShowings.delete(showing);
    throw error;
  });
}

/** Draws an ad for an API client and counts its impression, drawing again if others took the last of its cap. */
export async function serveApiAd(format: AdFormat, caller: Caller) {
  const visitor = visitorOf(caller);
  for (;;) {
    const ad = drawByWeight((await getLineup())[format]);
    if (!ad) return undefined;
    const onlyUnderCap = ad.maxImpressions !== null;
    const entry = judge({ kind: "impression", id: ad._id, slot: "api", onlyUnderCap }, caller, visitor);
    if (!(await record([entry])).has(entry)) return ad;
  }
}
