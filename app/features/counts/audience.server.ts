// Stores where visits came from, and what visitors looked for.
import { sql } from "kysely";
import { write, type Writer } from "~db/write";
import { addDays, today } from "~/lib/input/days";
import {
  DIRECT,
  MAX_NAMES_A_DAY,
  OTHER,
  PAIR_SEPARATOR,
  TERMS_KEPT_DAYS,
  type Arrival,
  type AudienceKind,
} from "./audience";
import { isOwnSource, pairKindOf } from "./names.server";
import { Sums } from "./sums.server";

/** `hash` is the visitor's. In a tally it covers the name too, so that each visitor counts once a day for a name. */
export type AudienceEntry = { day: string; hash: string } & (
  | ({ kind: "arrival" } & Arrival)
  | { kind: "played" }
  | { kind: "play"; game: string }
  | { kind: "tally"; list: AudienceKind; name: string }
);

type Visit = Arrival & { day: string };

const newSums = () => new Sums("audience_days", ["day", "kind", "name"], ["count", "players"]);

/** A visit starts with a visitor's first page of the day, and again when they come from another source. */
async function startVisits(writer: Writer, arrivals: AudienceEntry[]) {
  if (arrivals.length === 0) return [];
  const { rows } = await sql<Visit>`update visitor_hashes
    set source = value ->> 'source', campaign = value ->> 'campaign', landing = value ->> 'landing', has_played = 0
    from jsonb_each(${JSON.stringify(arrivals)})
    where day = value ->> 'day' and hash = value ->> 'hash'
    and (source is null or (value ->> 'source', value ->> 'campaign') not in (values (source, campaign), (${DIRECT}, '')))
    returning day, source, campaign, landing`.execute(writer);
  return rows;
}

/** Returns the visits whose first play this is. */
async function markPlayed(writer: Writer, plays: AudienceEntry[]) {
  if (plays.length === 0) return [];
  const { rows } = await sql<Visit>`update visitor_hashes set has_played = 1
    where (day, hash) in (select value ->> 'day', value ->> 'hash' from jsonb_each(${JSON.stringify(plays)}))
    and source is not null and not has_played
    returning day, source, campaign, landing`.execute(writer);
  return rows;
}

/** The plays whose visit is known, each with that visit's source. */
async function withSources(writer: Writer, plays: AudienceEntry[]) {
  if (plays.length === 0) return [];
  const { rows } = await sql<{ day: string; source: string; game: string }>`
    select day, source, value ->> 'game' as game from jsonb_each(${JSON.stringify(plays)})
    cross join visitor_hashes on day = value ->> 'day' and hash = value ->> 'hash'
    where source is not null`.execute(writer);
  return rows;
}

/** Returns the hashes that weren't there yet. */
async function markCounted(writer: Writer, tallies: AudienceEntry[]) {
  if (tallies.length === 0) return [];
  const { rows } = await sql<{ hash: string }>`insert or ignore into visitor_hashes (day, hash)
    select value ->> 'day', value ->> 'hash' from jsonb_each(${JSON.stringify(tallies)}) returning hash`.execute(
    writer,
  );
  return rows.map(({ hash }) => hash);
}

async function countNames(writer: Writer, { day, kind }: { day: string; kind: string }) {
  const { names } = await writer
    .selectFrom("audience_days")
    .select(sql<number>`count(*)`.as("names"))
    .where(sql<boolean>`day = ${day} and kind = ${kind}`)
    .executeTakeFirstOrThrow();
  return names;
}

/** A name that the day's list has no room for goes under `OTHER`. */
async function storeBounded(writer: Writer, sums: ReturnType<typeof newSums>) {
  const wanted = [...sums.rows.values()];
  const { rows } = await sql<{ key: number }>`
    select key from jsonb_each(${JSON.stringify(wanted)}) where not exists
    (select 1 from audience_days where (day, kind, name) = (value ->> 'day', value ->> 'kind', value ->> 'name'))`.execute(
    writer,
  );
  const unlisted = new Set(rows.map(({ key }) => key));
  const sizes = new Map<string, number>();
  for (const [index, row] of wanted.entries()) {
    if (!unlisted.has(index) || (row.kind === "source" && isOwnSource(row.name))) continue;
    const size = sizes.get(row.day + row.kind) ?? (await countNames(writer, row));
    sizes.set(row.day + row.kind, size + 1);
    if (size >= MAX_NAMES_A_DAY) row.name = OTHER;
  }
  await sums.store(writer);
}

/** Must run after the visitors have been stored. */
export async function storeAudience(writer: Writer, entries: AudienceEntry[]) {
  const ofKind = (kind: AudienceEntry["kind"]) => entries.filter((entry) => entry.kind === kind);
  const sums = newSums();
  function addVisit({ day, source, campaign, landing }: Visit, counts: { count: number; players: number }) {
    sums.add({ day, kind: "source", name: source, ...counts });
    sums.add({ day, kind: "landing", name: landing, ...counts });
    sums.add({
      day,
      kind: pairKindOf("sourceLanding", source),
      name: source + PAIR_SEPARATOR + landing,
      ...counts,
    });
    if (campaign) sums.add({ day, kind: "campaign", name: campaign, ...counts });
  }

  for (const visit of await startVisits(writer, ofKind("arrival"))) addVisit(visit, { count: 1, players: 0 });
  for (const visit of await markPlayed(writer, ofKind("played"))) addVisit(visit, { count: 0, players: 1 });
  for (const { day, source, game } of await withSources(writer, ofKind("play")))
    sums.add({
      day,
      kind: pairKindOf("sourceGame", source),
      name: source + PAIR_SEPARATOR + game,
      count: 1,
      players: 0,
    });
  const fresh = new Set(await markCounted(writer, ofKind("tally")));
  for (const entry of entries)
    if (entry.kind === "tally" && fresh.delete(entry.hash))
      sums.add({ day: entry.day, kind: entry.list, name: entry.name, count: 1, players: 0 });
  if (sums.rows.size > 0) await storeBounded(writer, sums);
}

/** Deletes old search terms, but keeps how many searches there were. */
export const purgeOldTerms = () =>
  write(async (writer) => {
    // Naming the days spares reading the other lists of all the years before.
    const areOld = sql`day in (select day from site_days where day <= ${addDays(today(), -TERMS_KEPT_DAYS)})
      and kind in ('search', 'emptySearch') and name <> ${OTHER}`;
    await sql`insert into audience_days (day, kind, name, count, players)
      select day, kind, ${OTHER}, sum(count), 0 from audience_days where ${areOld} group by day, kind
      on conflict do update set count = count + excluded.count`.execute(writer);
    await sql`delete from audience_days where ${areOld}`.execute(writer);
  });
