import { sql } from "kysely";
import { db } from "~db/store";
import { areStartersAsAdded } from "~/features/games/starters.server";

/** A new server gets the old one's visitors before it is restored, but not for this long. */
const DAYS_IN_USE = 7;

/**
 * Whether the site is still as it was installed. Accounts and services don't count, since those are set up before a
 * restore too. History may be purged, so it is asked only about what has no mark of its own.
 */
export async function isUntouched() {
  // Deleted items keep their rows.
  const { rows } = await sql<{ isTouched: number; hasGames: number }>`
    select exists (select 1 from games) as hasGames,
      exists (select 1 from pages) or exists (select 1 from ads) or exists (select 1 from campaigns)
      or exists (select 1 from site_settings) or (select count(*) from site_days) > ${DAYS_IN_USE}
      or exists (select 1 from history_items where kind in ('category', 'address'))
      or exists (select 1 from games where batch > 1 or deleted_at is not null or favorite_place > 0) as isTouched
  `.execute(db);
  return !rows[0]?.isTouched && (!rows[0]?.hasGames || (await areStartersAsAdded()));
}
