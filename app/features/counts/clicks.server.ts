// One click for each showing, across restarts and midnight, and never more clicks than impressions.
import { sql } from "kysely";
import { db } from "~db/store";
import { write, type Writer } from "~db/write";
import { addDays, today } from "~/lib/input/days";

const KEPT_DAYS = 60;

/**
 * `key` identifies a showing. Without JavaScript it is the same for everyone who got the page, so `visitorKey` tells
 * the day's visitors apart. That one is erased with the day's other hashes.
 */
export interface ClickKey {
  key: string;
  visitorKey?: string;
}

/** Visitors can't be told apart after their day, so a click from an earlier day on a shared link makes this one a repeat. */
export async function wasClicked({ key, visitorKey }: ClickKey, day: string) {
  const earlier = await db
    .selectFrom("clicked_showings")
    .select("day")
    .where("showing", "=", key)
    .executeTakeFirst();
  if (!earlier || !visitorKey || earlier.day !== day) return Boolean(earlier);
  const own = await db
    .selectFrom("visitor_hashes")
    .select("hash")
    .where((row) => row.and({ day, hash: visitorKey }))
    .execute();
  return own.length > 0;
}

export async function storeClicked(writer: Writer, { key, visitorKey }: ClickKey, day: string) {
  await writer.insertInto("clicked_showings").orIgnore().values({ showing: key, day }).execute();
  if (visitorKey)
    await writer.insertInto("visitor_hashes").orIgnore().values({ day, hash: visitorKey }).execute();
}

/** An ad's impressions in a slot that have no click yet: the day's, and the day before's for a click after midnight. */
export async function countUnclicked(writer: Writer, adId: string, slot: string, day: string) {
  const { rows } = await sql<{ count: number }>`
    select total(iif(day = ${day}, impressions - clicks, max(0, impressions - clicks))) as count
    from ad_days where day in (${day}, ${addDays(day, -1)}) and ad_id = ${adId} and slot = ${slot}`.execute(
    writer,
  );
  return rows[0]?.count ?? 0;
}

export const purgeOldClicks = () =>
  write((writer) =>
    writer.deleteFrom("clicked_showings").where("day", "<", addDays(today(), -KEPT_DAYS)).execute(),
  );
