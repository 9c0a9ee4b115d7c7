import { sql, type RawBuilder } from "kysely";
import { setImmediate as nextTurn } from "node:timers/promises";
import { kept } from "~db/store";
import { eachOf } from "~db/tables";
import { write, type Writer } from "~db/write";
import type { PageSlot, Slot } from "~/features/ads/ad";
import { storeShares, type SlotView } from "~/features/ads/campaigns/shares.server";
import { pictureKeyOf } from "~/features/ads/dead-pictures.server";
import { getLineup, recordDelivered, recordSlotViews } from "~/features/ads/delivery.server";
import type { Lineup } from "~/features/ads/lineup";
import { hourOf, today } from "~/lib/input/days";
import { invalidate } from "~/lib/runtime/cache.server";
import { storeAudience, type AudienceEntry } from "./audience.server";
import { countUnclicked, storeClicked, type ClickKey } from "./clicks.server";
import type { LeftOutReason } from "./count";
import { storeReach, type Sighting } from "./reach.server";
import { dropSpansFrom } from "./spans.server";
import { Sums } from "./sums.server";
import type { Visitor } from "./visitors.server";

/** The API's counts have only the first two. `hash` is the visitor's. */
type AdEvent = {
  id: string;
  slot: Slot;
  name?: string;
  campaignId?: string | null;
  imageUrl?: string;
  hash?: string;
};

export type CountedEvent =
  | (AdEvent & { kind: "impression"; onlyUnderCap?: boolean })
  | (AdEvent & { kind: "click"; clickKey?: ClickKey })
  /** A slot that was seen empty. */
  | { kind: "emptySlot"; id: PageSlot }
  | { kind: "play"; id: string; fromApi: boolean; hash?: string };

export type Entry = { day: string } & (
  | CountedEvent
  | Exclude<AudienceEntry, { kind: "play" }>
  /** A slot that was seen, but adds to no figure except the shares. */
  | { kind: "slotView"; slotView: SlotView }
  | { kind: "visitor"; visitor: Visitor }
  | { kind: "leftOut"; reason: LeftOutReason; campaignId?: string | null }
);

/** The impressions that would take their ad over its cap. Decided inside the transaction, so it is exact. */
async function overCap(writer: Writer, entries: Entry[]) {
  const refused = new Set<Entry>();
  if (!entries.some((entry) => entry.kind === "impression" && entry.onlyUnderCap)) return refused;

  const { rows } = await sql<{ id: string; room: number }>`
    select id, max_impressions - impressions as room from ads where max_impressions is not null`.execute(
    writer,
  );
  const rooms = new Map(rows.map(({ id, room }) => [id, room]));
  for (const entry of entries) {
    if (entry.kind !== "impression") continue;
    const room = rooms.get(entry.id) ?? Infinity;
    if (room <= 0 && entry.onlyUnderCap) refused.add(entry);
    else rooms.set(entry.id, room - 1);
  }
  return refused;
}

/** The clicks on our pages that have no impression to belong to. The others are marked as having been counted. */
async function withoutImpression(writer: Writer, entries: Entry[]) {
  const refused = new Set<Entry>();
  const rooms = new Map<string, number>();
  for (const entry of entries) {
    if (entry.kind !== "click" || !entry.clickKey) continue;
    const { id, slot, day, clickKey } = entry;
    const isItsImpression = (other: Entry) =>
      other.kind === "impression" && other.id === id && other.slot === slot;
    const room =
      rooms.get(id + slot) ??
      (await countUnclicked(writer, id, slot, day)) + entries.filter(isItsImpression).length;
    rooms.set(id + slot, room - 1);
    if (room > 0) await storeClicked(writer, clickKey, day);
    else refused.add(entry);
  }
  return refused;
}

/** Adds to the ads' running totals, and returns those that have thereby reached their caps, in the API or on our pages. */
async function addToAds(writer: Writer, adDays: RawBuilder<unknown>) {
  const totals = sql`(select ad_id, sum(impressions) as shown, sum(clicks) as clicked,
    sum(impressions * (slot = 'api')) as api_shown, sum(clicks * (slot = 'api')) as api_clicked
    from ${adDays} group by ad_id)`;
  const { rows } = await sql<{ id: string }>`select id from ${totals} cross join ads on id = ad_id
    where max_impressions - impressions between 1 and shown
    or max_impressions - impressions + api_impressions between 1 and shown - api_shown`.execute(writer);
  await sql`update ads set impressions = impressions + shown, clicks = clicks + clicked,
    api_impressions = api_impressions + api_shown, api_clicks = api_clicks + api_clicked
    from ${totals} where id = ad_id`.execute(writer);
  return rows.map(({ id }) => id);
}

/** Returns what each of those campaigns has now delivered. */
async function addToCampaigns(writer: Writer, campaignDays: RawBuilder<unknown>) {
  const { rows } = await sql<{ id: string; impressions: number }>`
    update campaigns set impressions = impressions + shown, clicks = clicks + clicked
    from (select campaign_id, sum(impressions) as shown, sum(clicks) as clicked from ${campaignDays} group by campaign_id)
    where id = campaign_id returning id, impressions`.execute(writer);
  return rows;
}

/** A picture keeps the name under which it first ran, because its ad may later be given to another advertiser. */
const storePictures = (writer: Writer, pictures: string[][]) =>
  sql`insert or ignore into campaign_pictures (campaign_id, ad_id, name, image_url)
    select value ->> 0, value ->> 1, value ->> 2, value ->> 3 from ${eachOf(pictures)}`.execute(writer);

const addToGames = (writer: Writer, gameDays: RawBuilder<unknown>) =>
  sql`update games set plays = plays + played
    from (select game_id, sum(plays + api_plays) as played from ${gameDays} group by game_id)
    where id = game_id`.execute(writer);

/** Returns how many of one day's visitors are new. */
async function storeVisitors(writer: Writer, day: string, salt: string, hashes: string[]) {
  await sql`insert or ignore into visitor_salts (day, salt) values (${day}, ${salt})`.execute(writer);
  const { numAffectedRows } = await sql`insert or ignore into visitor_hashes (day, hash)
    select ${day}, value from ${eachOf(hashes)}`.execute(writer);
  return Number(numAffectedRows);
}

const NO_HOUR = { visitors: 0, plays: 0, impressions: 0, clicks: 0, inventory: 0 };

async function store(writer: Writer, entries: Entry[], { sponsors }: Lineup) {
  const refused = await overCap(writer, entries);
  const unseen = await withoutImpression(writer, entries);
  const campaignDays = new Sums(
    "campaign_days",
    ["campaign_id", "day", "ad_id", "slot", "image_url"],
    ["impressions", "clicks"],
  );
  const slotDays = new Sums("slot_days", ["day", "slot"], ["inventory"]);
  const adDays = new Sums("ad_days", ["day", "ad_id", "slot"], ["impressions", "clicks"]);
  const gameDays = new Sums("game_days", ["day", "game_id"], ["plays", "api_plays"]);
  const siteDays = new Sums("site_days", ["day"], ["visitors", "plays", "api_plays"]);
  const leftOutDays = new Sums("left_out_days", ["day", "reason"], ["count"]);
  const campaignLeftOut = new Sums("campaign_left_out", ["campaign_id", "reason"], ["count"]);
  const siteHours = new Sums("site_hours", ["day", "hour"], Object.keys(NO_HOUR) as (keyof typeof NO_HOUR)[]);
  const dayNow = today();
  const hourNow = String(hourOf(Date.now()));
  // A count from just before midnight can be stored just after it.
  const addToHour = (day: string, counts: Partial<typeof NO_HOUR>) =>
    siteHours.add({ ...NO_HOUR, ...counts, day, hour: day === dayNow ? hourNow : "23" });
  const slotViews: SlotView[] = [];
  function addSlotView(day: string, slotView: SlotView) {
    slotDays.add({ day, slot: slotView.slot, inventory: 1 });
    slotViews.push(slotView);
  }
  const visitors: Visitor[] = [];
  const audience: AudienceEntry[] = [];
  const sightings: Sighting[] = [];
  const pictures = new Map<string, string[]>();

  for (const entry of entries) {
    const { day, kind } = entry;
    if (kind === "visitor") visitors.push(entry.visitor);
    else if (kind === "arrival" || kind === "played" || kind === "tally") audience.push(entry);
    else if (kind === "slotView") slotViews.push(entry.slotView);
    else if (kind === "leftOut") {
      const { reason, campaignId } = entry;
      leftOutDays.add({ day, reason, count: 1 });
      if (campaignId) campaignLeftOut.add({ campaign_id: campaignId, reason, count: 1 });
    } else if (unseen.has(entry)) leftOutDays.add({ day, reason: "unseen", count: 1 });
    else if (kind === "emptySlot") addSlotView(day, { slot: entry.id });
    else if (kind === "play") {
      const { id, fromApi, hash } = entry;
      gameDays.add({ day, game_id: id, plays: Number(!fromApi), api_plays: Number(fromApi) });
      if (hash) audience.push({ kind: "play", day, hash, game: id });
    } else if (!refused.has(entry)) {
      const clicks = Number(kind === "click");
      const { id, slot, campaignId, name = "", imageUrl = "", hash } = entry;
      const counts = { day, ad_id: id, slot, impressions: 1 - clicks, clicks };
      if (campaignId) {
        campaignDays.add({ ...counts, campaign_id: campaignId, image_url: imageUrl });
        pictures.set(campaignId + id + imageUrl, [campaignId, id, name, imageUrl]);
      }
      if (kind === "impression" && slot !== "api")
        addSlotView(day, { slot, campaignId, pictureKey: pictureKeyOf({ _id: id, imageUrl }) });
      if (kind === "impression" && hash) sightings.push({ day, itemId: campaignId ?? id, hash });
      adDays.add(counts);
    }
  }
  for (const { day, plays, api_plays } of gameDays.rows.values())
    siteDays.add({ day, visitors: 0, plays, api_plays });
  for (const [day, salt] of new Map(visitors.map(({ day, salt }) => [day, salt]))) {
    const hashes = visitors.filter((visitor) => visitor.day === day).map(({ hash }) => hash);
    siteDays.add({ day, visitors: await storeVisitors(writer, day, salt, hashes), plays: 0, api_plays: 0 });
  }
  for (const { day, visitors, plays } of siteDays.rows.values())
    if (visitors + plays > 0) addToHour(day, { visitors, plays });
  for (const { day, inventory } of slotDays.rows.values()) addToHour(day, { inventory });
  for (const { day, slot, impressions, clicks } of adDays.rows.values())
    if (slot !== "api") addToHour(day, { impressions, clicks });
  await storeAudience(writer, audience);
  await storeReach(writer, sightings);
  if (pictures.size > 0) await storePictures(writer, [...pictures.values()]);
  await storeShares(writer, sponsors, slotViews);

  for (const sums of [
    adDays,
    campaignDays,
    slotDays,
    gameDays,
    siteDays,
    siteHours,
    leftOutDays,
    campaignLeftOut,
  ])
    await sums.store(writer);
  const firstDay = entries.reduce((first, { day }) => (day < first ? day : first), dayNow);
  await dropSpansFrom(writer, firstDay);
  if (gameDays.rows.size > 0) await addToGames(writer, gameDays.asTable);
  const capped = adDays.rows.size > 0 ? await addToAds(writer, adDays.asTable) : [];
  const delivered = campaignDays.rows.size > 0 ? await addToCampaigns(writer, campaignDays.asTable) : [];
  return { refused, capped, delivered, slotViews };
}

const batches = kept((): { open?: { entries: Entry[]; stored: Promise<Set<Entry>> } } => ({}));

/** A turn of the event loop that is shorter than this has served no request. */
const IDLE_TURN_MS = 0.02;
const MAX_GATHER_MS = 10;

/** Lets other requests be served, and their counts join, until there are none. A lone count hardly waits. */
async function waitForMore() {
  const deadline = performance.now() + MAX_GATHER_MS;
  let turnStartedAt;
  do {
    turnStartedAt = performance.now();
    await nextTurn();
  } while (performance.now() - turnStartedAt > IDLE_TURN_MS && turnStartedAt < deadline);
}

async function commit(entries: Entry[]) {
  function closeBatch() {
    if (batches().open?.entries === entries) delete batches().open;
  }
  await waitForMore();
  try {
    const lineup = await getLineup();
    // While another process holds the lock, later counts keep joining this batch.
    const { refused, capped, delivered, slotViews } = await write((writer) => {
      closeBatch();
      return store(writer, entries, lineup);
    });
    if (capped.length > 0 || refused.size > 0)
      invalidate(["ads", ...capped.map((id) => `ad:${id}` as const)]);
    recordSlotViews(lineup, slotViews);
    for (const { id, impressions } of delivered) await recordDelivered(id, impressions);
    return refused;
  } finally {
    closeBatch();
  }
}

/**
 * Resolves once the entries are on disk, with those that a cap refused. Entries that arrive together share one commit,
 * so each request can afford to wait for it.
 */
export function record(entries: Entry[]) {
  const { open } = batches();
  if (open) {
    open.entries.push(...entries);
    return open.stored;
  }
  const batch = [...entries];
  const stored = commit(batch);
  batches().open = { entries: batch, stored };
  return stored;
}
