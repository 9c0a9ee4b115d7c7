import { sql, type RawBuilder } from "kysely";
import { setImmediate as nextTurn } from "node:timers/promises";
import { eachOf } from "~db/tables";
import { write, type Writer } from "~db/write";
import type { PageSlot, Slot } from "~/features/ads/ad";
import { noteDelivered } from "~/features/ads/delivery.server";
import { outdate } from "~/lib/runtime/freshness.server";
import { storeAudience, type AudienceEntry } from "./audience.server";
import { countUnclicked, storeClicked, type Tap } from "./clicks.server";
import type { LeftOutReason } from "./count";
import { Sums } from "./sums.server";
import type { Visitor } from "./visitors.server";

export type CountedEvent =
  | { kind: "impression"; id: string; slot: Slot; campaignId?: string | null; onlyUnderCap?: boolean }
  | { kind: "click"; id: string; slot: Slot; campaignId?: string | null; tap?: Tap }
  /** A slot that was seen empty. */
  | { kind: "vacancy"; id: PageSlot }
  | { kind: "play"; id: string; fromApi: boolean };

export type Entry = { day: string } & (
  | CountedEvent
  | AudienceEntry
  | { kind: "visitor"; visitor: Visitor }
  | { kind: "leftOut"; reason: LeftOutReason }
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
    if (entry.kind !== "click" || !entry.tap) continue;
    const { id, slot, day, tap } = entry;
    const isItsImpression = (other: Entry) =>
      other.kind === "impression" && other.id === id && other.slot === slot;
    const room =
      rooms.get(id + slot) ??
      (await countUnclicked(writer, id, slot, day)) + entries.filter(isItsImpression).length;
    rooms.set(id + slot, room - 1);
    if (room > 0) await storeClicked(writer, tap, day);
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
  await sql`insert into campaign_pictures (campaign_id, ad_id, name, image_url)
    select campaign_id, id, name, image_url from ads
    where (campaign_id, id) in (select campaign_id, ad_id from ${campaignDays}) and deleted_at is null
    on conflict do update set name = excluded.name, image_url = excluded.image_url
    where (name, image_url) <> (excluded.name, excluded.image_url)`.execute(writer);
  const { rows } = await sql<{ id: string; impressions: number }>`
    update campaigns set impressions = impressions + shown, clicks = clicks + clicked
    from (select campaign_id, sum(impressions) as shown, sum(clicks) as clicked from ${campaignDays} group by campaign_id)
    where id = campaign_id returning id, impressions`.execute(writer);
  return rows;
}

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

async function store(writer: Writer, entries: Entry[]) {
  const refused = await overCap(writer, entries);
  const unseen = await withoutImpression(writer, entries);
  const campaignDays = new Sums(
    "campaign_days",
    ["campaign_id", "day", "ad_id", "slot"],
    ["impressions", "clicks"],
  );
  const slotDays = new Sums("slot_days", ["day", "slot"], ["chances"]);
  const adDays = new Sums("ad_days", ["day", "ad_id", "slot"], ["impressions", "clicks"]);
  const gameDays = new Sums("game_days", ["day", "game_id"], ["plays", "api_plays"]);
  const siteDays = new Sums("site_days", ["day"], ["visitors", "plays", "api_plays"]);
  const leftOutDays = new Sums("left_out_days", ["day", "reason"], ["count"]);
  const visitors: Visitor[] = [];
  const audience: AudienceEntry[] = [];

  for (const entry of entries) {
    const { day, kind } = entry;
    if (kind === "visitor") visitors.push(entry.visitor);
    else if (kind === "arrival" || kind === "played" || kind === "tally") audience.push(entry);
    else if (kind === "leftOut") leftOutDays.add({ day, reason: entry.reason, count: 1 });
    else if (unseen.has(entry)) leftOutDays.add({ day, reason: "unseen", count: 1 });
    else if (kind === "vacancy") slotDays.add({ day, slot: entry.id, chances: 1 });
    else if (kind === "play")
      gameDays.add({
        day,
        game_id: entry.id,
        plays: Number(!entry.fromApi),
        api_plays: Number(entry.fromApi),
      });
    else if (!refused.has(entry)) {
      const clicks = Number(kind === "click");
      const { id, slot, campaignId } = entry;
      const counts = { day, ad_id: id, slot, impressions: 1 - clicks, clicks };
      if (campaignId) campaignDays.add({ ...counts, campaign_id: campaignId });
      if (kind === "impression" && slot !== "api") slotDays.add({ day, slot, chances: 1 });
      adDays.add(counts);
    }
  }
  for (const { day, plays, api_plays } of gameDays.rows.values())
    siteDays.add({ day, visitors: 0, plays, api_plays });
  for (const [day, salt] of new Map(visitors.map(({ day, salt }) => [day, salt]))) {
    const hashes = visitors.filter((visitor) => visitor.day === day).map(({ hash }) => hash);
    siteDays.add({ day, visitors: await storeVisitors(writer, day, salt, hashes), plays: 0, api_plays: 0 });
  }
  await storeAudience(writer, audience);

  for (const sums of [adDays, campaignDays, slotDays, gameDays, siteDays, leftOutDays])
    await sums.store(writer);
  if (gameDays.rows.size > 0) await addToGames(writer, gameDays.asTable);
  const capped = adDays.rows.size > 0 ? await addToAds(writer, adDays.asTable) : [];
  const delivered = campaignDays.rows.size > 0 ? await addToCampaigns(writer, campaignDays.asTable) : [];
  return { refused, capped, delivered };
}

let gathering: { entries: Entry[]; stored: Promise<Set<Entry>> } | undefined;

/** A turn of the event loop that is shorter than this has served no request. */
const IDLE_TURN_MS = 0.02;
const MAX_GATHER_MS = 10;

/** Lets other requests be served, and their counts join, until there are none. A lone count hardly waits. */
async function gather() {
  const deadline = performance.now() + MAX_GATHER_MS;
  let turnStartedAt;
  do {
    turnStartedAt = performance.now();
    await nextTurn();
  } while (performance.now() - turnStartedAt > IDLE_TURN_MS && turnStartedAt < deadline);
}

async function commit(entries: Entry[]) {
  await gather();
  try {
    // While another process holds the lock, later counts keep joining this group.
    const { refused, capped, delivered } = await write((writer) => {
      if (gathering?.entries === entries) gathering = undefined;
      return store(writer, entries);
    });
    if (capped.length > 0 || refused.size > 0) outdate(["ads", ...capped.map((id) => `ad:${id}` as const)]);
    for (const { id, impressions } of delivered) await noteDelivered(id, impressions);
    return refused;
  } finally {
    if (gathering?.entries === entries) gathering = undefined;
  }
}

/**
 * Resolves once the entries are on disk, with those that a cap refused. Entries that arrive together share
 * one commit, which is what makes it affordable to answer only afterwards.
 */
export function record(entries: Entry[]) {
  if (gathering) gathering.entries.push(...entries);
  else {
    const group = [...entries];
    gathering = { entries: group, stored: commit(group) };
  }
  return gathering.stored;
}
