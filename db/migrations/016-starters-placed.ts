// A bulk add of format 1 or 2 left the starter games behind all of its own. They now take their places among them.
import { sql, type Kysely } from "kysely";
import { findEntryOf, NEWEST_FIRST } from "~/features/catalogue/catalogue.server";

/** The starter games as they were in these formats, since a migration never changes. */
const STARTERS = [
  "Gates of Olympus",
  "Sweet Bonanza",
  "Sugar Rush",
  "Starlight Princess",
  "Big Bass Bonanza",
  "The Dog House",
  "Gates of Olympus 1000",
  "Sweet Bonanza 1000",
  "Sugar Rush 1000",
  "Starlight Princess 1000",
  "Big Bass Splash 1000",
  "Gates of Olympus Super Scatter",
  "Wild West Gold",
  "Fruit Party",
  "Sweet Bonanza Xmas",
  "Wolf Gold",
  "Sweet Bonanza Super Scatter",
  "Big Bass Splash",
  "Bigger Bass Bonanza",
  "The Dog House Megaways",
  "Zeus vs Hades - Gods of War",
  "Wisdom of Athena",
  "Madame Destiny Megaways",
  "5 Lions Megaways",
];

/** A batch's games in their order, each with its place in `NEWEST_FIRST`, or -1. */
async function gamesOfBatch(db: Kysely<unknown>, batch: number) {
  const { rows } = await sql<{ id: string; title: string; iframe_url: string }>`
    select id, title, iframe_url from games where deleted_at is null and batch = ${batch} order by seq`.execute(
    db,
  );
  return rows.map(({ id, title, iframe_url }) => {
    const entry = findEntryOf(title, iframe_url);
    return { id, title: entry?.title ?? "", place: entry ? NEWEST_FIRST.indexOf(entry) : -1 };
  });
}

/** A bulk add is a large batch that is in the catalogue's own order. */
async function findBulkAdd(db: Kysely<unknown>) {
  const { rows } = await sql<{ batch: number }>`select batch from games where deleted_at is null
    group by batch having count(*) > ${NEWEST_FIRST.length / 2}`.execute(db);
  for (const { batch } of rows) {
    const games = await gamesOfBatch(db, batch);
    if (games.every(({ place }, index) => place > (games[index - 1]?.place ?? -1))) return { batch, games };
  }
}

export async function up(db: Kysely<unknown>) {
  // Format 3 did this when it opened a database, and left this row.
  const done = await sql`select 1 from site_settings where name = 'startersPlaced'`.execute(db);
  if (done.rows.length > 0) return;

  // A site that began without the starters has other games in its first batch, or one that was added by hand.
  const starters = await gamesOfBatch(db, 1);
  if (starters.length < 2 || !starters.every(({ title }) => STARTERS.includes(title))) return;
  const bulkAdd = await findBulkAdd(db);
  if (!bulkAdd) return;

  // 'Popüler Oyunlar' keeps its order.
  await sql`update games set favorite_place = place from (
    select id, row_number() over (order by favorite_place, batch desc, seq) as place from games where is_favorite
  ) as placed where placed.id = games.id`.execute(db);
  for (const { id } of [...bulkAdd.games, ...starters].sort((a, b) => a.place - b.place))
    await sql`update games set batch = ${bulkAdd.batch}, seq = (select max(seq) + 1 from games)
      where id = ${id}`.execute(db);
}
