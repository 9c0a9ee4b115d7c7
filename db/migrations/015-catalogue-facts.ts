// Format 1 had no facts or categories. Its games that are in the catalogue get the catalogue's.
import { sql, type Kysely } from "kysely";
import { findEntryOf } from "~/features/catalogue/catalogue.server";

export async function up(db: Kysely<unknown>) {
  // Formats 2 and 3 did this when they opened a database, and left this row. Their facts may have been edited since.
  const done = await sql`select 1 from site_settings where name = 'factsAdded'`.execute(db);
  if (done.rows.length > 0) return;

  const { rows: games } = await sql<{ id: string; title: string; iframe_url: string }>`
    select id, title, iframe_url from games where deleted_at is null`.execute(db);
  for (const { id, title, iframe_url } of games) {
    const known = findEntryOf(title, iframe_url)?.known;
    if (!known) continue;
    await sql`update games set rtp = ${known.rtp}, reels = ${known.reels}, rows = ${known.rows},
      pays = ${known.pays}, ways = ${known.ways}, released = ${known.released} where id = ${id}`.execute(db);
    await sql`insert or ignore into game_categories (game_id, category) select ${id}, slug from categories
      where slug in (select value from json_each(${JSON.stringify(known.categories)}))`.execute(db);
  }
}
