import { sql } from "kysely";
import { db } from "~db/store";
import { areStartersAsAdded } from "~/features/games/starters.server";

/** Whether the site's games, pages and ads are still a new install's. It doesn't ask history, which may be purged. */
export async function isUntouched() {
  // Deleted items keep their rows.
  const { rows } = await sql<{ isTouched: number; hasGames: number }>`
    select exists (select 1 from games) as hasGames,
      exists (select 1 from pages) or exists (select 1 from ads)
      or exists (select 1 from games where batch > 1 or deleted_at is not null or favorite_place > 0) as isTouched
  `.execute(db);
  return !rows[0]?.isTouched && (!rows[0]?.hasGames || (await areStartersAsAdded()));
}
