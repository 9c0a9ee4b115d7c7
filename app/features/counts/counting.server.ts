import { LRUCache } from "lru-cache";
import { kept } from "~db/store";
import { AD, type Ad, type AdFormat, type PageSlot } from "~/features/ads/ad";
import type { SlotView } from "~/features/ads/campaigns/shares.server";
import { pictureKeyOf } from "~/features/ads/dead-pictures.server";
import { drawApiAd, findRun, getAds } from "~/features/ads/delivery.server";
import { GAME } from "~/features/games/game";
import { getVisibleGames } from "~/features/games/visible-games.server";
import { notFound } from "~/features/items/items.server";
import { reach } from "~/features/settings/milestones.server";
import type { Caller } from "~/lib/http/caller.server";
import { fold } from "~/lib/input/fold";
import { cached } from "~/lib/runtime/cache.server";
import type { Arrival, AudienceKind } from "./audience";
import { wasClicked } from "./clicks.server";
import type { LeftOutReason } from "./count";
import { record, type CountedEvent, type Entry } from "./ledger.server";
import {
  isOverCeiling,
  isOverLimit,
  limitedVisitorOf,
  type LimitedVisitor as Visitor,
} from "./limits.server";
import { markPresent, shortHash } from "./visitors.server";

/** Recent visitors who are stored already. An evicted one only costs a look-up in the database. */
const getKnownVisitors = cached([], () => new LRUCache<string, { hasPlayed?: boolean }>({ max: 10_000 }));

const leftOut = ({ day }: Visitor, reason: LeftOutReason, event?: CountedEvent): Entry => ({
  kind: "leftOut",
  day,
  reason,
  campaignId: event?.kind === "impression" ? event.campaignId : undefined,
});

/** Returns the entry to store: the event itself, or the reason why it is left out. */
function entryFor(event: CountedEvent, visitor: Visitor): Entry {
  const reason = visitor.excludedAs ?? (isOverLimit(visitor, event.kind + event.id) ? "limit" : undefined);
  return reason ? leftOut(visitor, reason, event) : { ...event, day: visitor.day };
}

/** For our own pages, where the address's daily ceiling applies too. */
function entryForPage(event: CountedEvent, visitor: Visitor) {
  const entry = entryFor(event, visitor);
  const ceiling = event.kind === "click" ? visitor.limits.clicks : visitor.limits.views;
  // A campaign's ads share one ceiling, so that more ads don't let one address deliver more of it.
  const item = (event.kind === "impression" && event.campaignId) || event.id;
  const isOver = entry.kind !== "leftOut" && isOverCeiling(visitor, event.kind + item, ceiling);
  return isOver ? leftOut(visitor, "ceiling", event) : entry;
}

/** Records the entries, and adds the visitor to the day's visitors if they are new. */
async function recordFromPage(entries: Entry[], visitor: Visitor) {
  const knownVisitors = await getKnownVisitors();
  const isNew =
    !knownVisitors.has(visitor.hash) &&
    !visitor.excludedAs &&
    !isOverCeiling(visitor, "visitor", visitor.limits.views);
  if (isNew) {
    knownVisitors.set(visitor.hash, {});
    entries.push({ kind: "visitor", day: visitor.day, visitor });
  }
  if (knownVisitors.has(visitor.hash) && !visitor.excludedAs) markPresent(visitor);
  if (entries.length === 0) return;
  await record(entries).catch((error: unknown) => {
    if (isNew) knownVisitors.delete(visitor.hash);
    throw error;
  });
}

/** A closed game has a page, but can't be played. */
async function isPlayable(id: string) {
  const game = (await getVisibleGames()).withPages.get(id);
  if (!game) throw notFound(GAME);
  return !game.is_closed;
}

async function requireAd(id: string) {
  if (!(await getAds()).byId.has(id)) throw notFound(AD);
}

/** Whether something counts for the audience's lists. What doesn't is dropped, without a record of the reason. */
const countsForAudience = (what: string, visitor: Visitor) =>
  !visitor.excludedAs && !isOverLimit(visitor, what) && !isOverCeiling(visitor, what, visitor.limits.views);

async function arrivalOf(arrival: Arrival | undefined, visitor: Visitor): Promise<Entry[]> {
  if (!arrival || !countsForAudience("arrival", visitor)) return [];
  const { day, hash } = visitor;
  const knownVisitors = await getKnownVisitors();
  // The arrival may start another visit, whose first play counts again.
  if (knownVisitors.has(hash)) knownVisitors.set(hash, {});
  return [{ kind: "arrival", day, hash, ...arrival }];
}

export async function countVisit(caller: Caller, arrival?: Arrival) {
  const visitor = await limitedVisitorOf(caller);
  const entries = caller.isOperator ? [leftOut(visitor, "operator")] : await arrivalOf(arrival, visitor);
  return recordFromPage(entries, visitor);
}

/** A visit that lands on a game sends its arrival with both counts, since either can come first. */
export async function countPlay(id: string, caller: Caller, arrival?: Arrival) {
  if (!(await isPlayable(id))) return countVisit(caller, arrival);
  const visitor = await limitedVisitorOf(caller);
  const { day, hash } = visitor;
  const play = entryForPage({ kind: "play", id, fromApi: false, hash }, visitor);
  const entries = [play, ...(await arrivalOf(arrival, visitor))];
  const known = (await getKnownVisitors()).get(hash);
  const isFirst = play.kind === "play" && !known?.hasPlayed;
  if (isFirst) entries.push({ kind: "played", day, hash });
  await recordFromPage(entries, visitor);
  if (isFirst && known) known.hasPlayed = true;
  if (caller.userAgent.includes("Mobi") && visitor.excludedAs !== "crawler") await reach("playedOnPhone");
}

/** A search, a missing address or the gate: once a day for each visitor and name. */
export async function countTally(list: AudienceKind, name: string, caller: Caller) {
  const visitor = await limitedVisitorOf(caller);
  if (!countsForAudience(list, visitor)) return;
  const entries: Entry[] = [
    { kind: "tally", day: visitor.day, hash: shortHash([visitor.hash, list, fold(name)].join()), list, name },
  ];
  // People who get the phone-only screen aren't counted as visitors.
  await (list === "gate" ? record(entries) : recordFromPage(entries, visitor));
}

/**
 * A slot view over the ceiling still counts towards sponsors' shares. A campaign reaches the ceiling sooner than several
 * separate ads do, so leaving these views out would distort its share.
 */
const overCeiling = (entry: Entry, slotView: SlotView): Entry[] =>
  entry.kind === "leftOut" && entry.reason === "ceiling"
    ? [{ kind: "slotView", day: entry.day, slotView }]
    : [];

/** One visitor with an ad blocker must not have a picture called dead. */
const MAX_FAILURES_PER_ADDRESS = 3;

/** An ad whose picture didn't load. */
export async function countFailure(id: string, slot: PageSlot, caller: Caller) {
  const ad = await findRun(slot, id);
  const visitor = await limitedVisitorOf(caller);
  if (!ad || !countsForAudience(`failure ${id}`, visitor)) return;
  const pictureKey = isOverCeiling(visitor, `dead ${id}`, MAX_FAILURES_PER_ADDRESS)
    ? undefined
    : pictureKeyOf(ad);
  const slotView = { slot, campaignId: ad.campaignId, pictureKey, isFailed: true };
  await record([{ kind: "slotView", day: visitor.day, slotView }]);
}

/** The ad as it was when it ran, which it may no longer be. */
function showingOf({ _id, name, campaignId, imageUrl }: Ad, slot: PageSlot, { hash }: Visitor) {
  return { id: _id, slot, name, campaignId, imageUrl, hash };
}

export async function countImpression(id: string, slot: PageSlot, caller: Caller) {
  const ad = await findRun(slot, id);
  if (!ad) await requireAd(id);
  const visitor = await limitedVisitorOf(caller);
  const event = ad && showingOf(ad, slot, visitor);
  const entry = event
    ? entryForPage({ kind: "impression", ...event }, visitor)
    : leftOut(visitor, "notRunning");
  await recordFromPage([entry, ...overCeiling(entry, { slot, campaignId: ad?.campaignId })], visitor);
}

/** A slot that was seen without an ad. If it doesn't count, the reason isn't recorded. */
export async function countEmptySlot(slot: PageSlot, caller: Caller) {
  const visitor = await limitedVisitorOf(caller);
  const entry = entryForPage({ kind: "emptySlot", id: slot }, visitor);
  await recordFromPage(entry.kind === "emptySlot" ? [entry] : overCeiling(entry, { slot }), visitor);
}

export async function countFromApi(kind: "play" | "click", id: string, caller: Caller) {
  if (kind === "click") await requireAd(id);
  else if (!(await isPlayable(id))) return;
  const event: CountedEvent = kind === "play" ? { kind, id, fromApi: true } : { kind, id, slot: "api" };
  await record([entryFor(event, await limitedVisitorOf(caller))]);
}

interface FollowedLink {
  id: string;
  slot: PageSlot;
  /** The same for everyone who got the page. */
  pageNonce: string;
  /** Unique to this showing, and empty without JavaScript. */
  showingNonce: string;
  impressionWasCounted: boolean;
}

const clicksInFlight = kept(() => new Set<string>());

/** One click for each showing. A click proves that the ad was seen, so it brings the impression with it. */
export async function countFollowedLink(link: FollowedLink, caller: Caller) {
  const { id, slot } = link;
  await requireAd(id);
  const ad = await findRun(slot, id);
  const visitor = await limitedVisitorOf(caller);
  const refuse = async (reason: LeftOutReason) => void (await record([leftOut(visitor, reason)]));
  if (visitor.excludedAs || !ad) return refuse(visitor.excludedAs ?? "notRunning");

  const key = shortHash([id, slot, link.pageNonce, link.showingNonce].join());
  const clickKey = { key, visitorKey: link.showingNonce ? undefined : shortHash(visitor.hash + key) };
  const name = clickKey.visitorKey ?? key;
  if (clicksInFlight().has(name)) return refuse("repeat");
  clicksInFlight().add(name);
  try {
    if (await wasClicked(clickKey, visitor.day)) return await refuse("repeat");
    const where = showingOf(ad, slot, visitor);
    const entries = [entryForPage({ kind: "click", ...where, clickKey }, visitor)];
    if (entries[0]?.kind === "click" && !link.impressionWasCounted)
      entries.push(entryForPage({ kind: "impression", ...where }, visitor));
    await recordFromPage(entries, visitor);
  } finally {
    clicksInFlight().delete(name);
  }
}

/** Draws an ad for an API client and counts its impression, drawing again if others took the last of its cap. */
export async function serveApiAd(format: AdFormat, caller: Caller) {
  const visitor = await limitedVisitorOf(caller);
  for (;;) {
    const ad = await drawApiAd(format);
    if (!ad) return undefined;
    const onlyUnderCap = ad.maxImpressions !== null;
    const entry = entryFor({ kind: "impression", id: ad._id, slot: "api", onlyUnderCap }, visitor);
    if (!(await record([entry])).has(entry)) return ad;
  }
}
