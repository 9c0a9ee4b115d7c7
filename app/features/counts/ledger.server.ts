import { sql } from "kysely";
import { setImmediate as nextTurn } from "node:timers/promises";
import { write, type Writer } from "~db/write";
import type { Slot } from "~/features/ads/ad";
import { noteChange } from "~/lib/revision.server";
import type { LeftOutReason } from "./count";
import type { Visitor } from "./visitors.server";

export type Entry = { day: string } & (
  | { kind: "impression" | "click"; id: string; slot: Slot; onlyUnderCap?: boolean }
  | { kind: "play"; id: string; fromApi: boolean }
  | { kind: "visitor"; visitor: Visitor }
  | { kind: "leftOut"; reason: LeftOutReason }
);

/** Sums two numbers for each distinct key, and gives them to SQLite as one JSON array of rows. */
class Sums {
  private rows = new Map<string, [number, number, ...string[]]>();

  add(first: number, second: number, ...key: string[]) {
    const row = this.rows.get(key.join());
    if (!row) return void this.rows.set(key.join(), [first, second, ...key]);
    row[0] += first;
    row[1] += second;
  }

  get isEmpty() {
    return this.rows.size === 0;
  }

  /** One statement then serves any number of rows, and is prepared once. */
  get table() {
    return sql`(select value->>0 as first, value->>1 as second, value->>2 as key1, value->>3 as key2, value->>4 as key3
      from json_each(${JSON.stringify([...this.rows.values()])}))`;
  }
}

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

/** Returns whether an ad reached its cap. */
async function storeAdCounts(writer: Writer, sums: Sums) {
  await sql`insert into ad_days (day, ad_id, slot, impressions, clicks)
    select key1, key2, key3, first, second from ${sums.table} where true
    on conflict do update set impressions = impressions + excluded.impressions, clicks = clicks + excluded.clicks`.execute(
    writer,
  );
  const totals = sql`(select key2 as ad_id, sum(first) as shown, sum(second) as clicked from ${sums.table} group by 1)`;
  const { rows } = await sql`select 1 from ${totals} cross join ads on id = ad_id
    where impressions < max_impressions and impressions + shown >= max_impressions`.execute(writer);
  await sql`update ads set impressions = impressions + shown, clicks = clicks + clicked
    from ${totals} where id = ad_id`.execute(writer);
  return rows.length > 0;
}

async function storePlays(writer: Writer, sums: Sums) {
  const addPlays = sql`on conflict do update set plays = plays + excluded.plays, api_plays = api_plays + excluded.api_plays`;
  await sql`insert into game_days (day, game_id, plays, api_plays)
    select key1, key2, first, second from ${sums.table} where true ${addPlays}`.execute(writer);
  await sql`insert into site_days (day, visitors, plays, api_plays)
    select key1, 0, sum(first), sum(second) from ${sums.table} group by 1 ${addPlays}`.execute(writer);
  await sql`update games set plays = plays + played
    from (select key2 as game_id, sum(first + second) as played from ${sums.table} group by 1)
    where id = game_id`.execute(writer);
}

async function storeVisitors(writer: Writer, visitors: Visitor[]) {
  for (const [day, salt] of new Map(visitors.map(({ day, salt }) => [day, salt]))) {
    const hashes = JSON.stringify(visitors.filter((visitor) => visitor.day === day).map(({ hash }) => hash));
    await sql`insert or ignore into visitor_salts (day, salt) values (${day}, ${salt})`.execute(writer);
    const { numAffectedRows } = await sql`insert or ignore into visitor_hashes (day, hash)
      select ${day}, value from json_each(${hashes})`.execute(writer);
    await sql`insert into site_days (day, visitors, plays, api_plays) values (${day}, ${numAffectedRows}, 0, 0)
      on conflict do update set visitors = visitors + excluded.visitors`.execute(writer);
  }
}

const storeLeftOut = (writer: Writer, sums: Sums) =>
  sql`insert into left_out_days (day, reason, count) select key1, key2, first from ${sums.table} where true
    on conflict do update set count = count + excluded.count`.execute(writer);

async function store(writer: Writer, entries: Entry[]) {
  const refused = await overCap(writer, entries);
  const [ads, plays, leftOut] = [new Sums(), new Sums(), new Sums()];
  const visitors: Visitor[] = [];
  for (const entry of entries) {
    if (refused.has(entry)) continue;
    if (entry.kind === "visitor") visitors.push(entry.visitor);
    else if (entry.kind === "leftOut") leftOut.add(1, 0, entry.day, entry.reason);
    else if (entry.kind === "play")
      plays.add(Number(!entry.fromApi), Number(entry.fromApi), entry.day, entry.id);
    else
      ads.add(
        Number(entry.kind === "impression"),
        Number(entry.kind === "click"),
        entry.day,
        entry.id,
        entry.slot,
      );
  }

  if (!plays.isEmpty) await storePlays(writer, plays);
  if (!leftOut.isEmpty) await storeLeftOut(writer, leftOut);
  await storeVisitors(writer, visitors);
  const reachedCap = !ads.isEmpty && (await storeAdCounts(writer, ads));
  return { refused, reachedCap };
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
    const { refused, reachedCap } = await write((writer) => {
      if (gathering?.entries === entries) gathering = undefined;
      return store(writer, entries);
    });
    if (reachedCap || refused.size > 0) noteChange();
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
