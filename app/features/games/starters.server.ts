import { sql } from "kysely";
import { db } from "~db/connection";
import {
  findEntryByTitle,
  findEntryOf,
  gameOfEntry,
  NEWEST_FIRST,
} from "~/features/catalogue/catalogue.server";
import { change, onTask, type Change } from "~/features/history/change.server";
import { COMMAND } from "~/features/history/history";
import { putNote, readNote } from "~/features/notes/notes.server";
import { settings } from "~/lib/runtime/settings.server";
import { selectGames } from "./games.server";
import { parseNewGame } from "./schema.server";
import { addGames, nextBatch, writeRelations } from "./store.server";

const FAVORITES = [
  "Gates of Olympus",
  "Sweet Bonanza",
  "Sugar Rush",
  "Starlight Princess",
  "Big Bass Bonanza",
  "The Dog House",
];
const OTHERS = [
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

/** The mark is stored with the work, so that a first start that is cut short is simply done again. */
async function once(mark: string, work: (transaction: Change) => Promise<void>) {
  if (await readNote(mark)) return;
  await change(onTask(COMMAND, "starters"), async (transaction) => {
    await putNote(transaction.writer, mark, true);
    await work(transaction);
  });
}

/** Acts on a new database only: games that the operator deletes stay deleted. */
export const addStarterGames = () =>
  once("startersDecided", async (transaction) => {
    if (!settings.STARTER_GAMES) return;
    const games = [...FAVORITES, ...OTHERS]
      .flatMap((title) => findEntryByTitle(title) ?? [])
      .map((entry) => parseNewGame({ ...gameOfEntry(entry), isFavorite: FAVORITES.includes(entry.title) }));
    await addGames(transaction, games, await nextBatch(transaction.writer));
  });

/** A batch's games, each with its place in `NEWEST_FIRST`, or -1. */
async function gamesOfBatch(batch: number, reader = db) {
  const games = await selectGames(reader)
    .select(["id", "title", "iframe_url"])
    .where("batch", "=", batch)
    .orderBy("seq")
    .execute();
  return games.map(({ id, title, iframe_url }) => {
    const entry = findEntryOf(title, iframe_url);
    return { id, entry, place: entry ? NEWEST_FIRST.indexOf(entry) : -1 };
  });
}

/** Those that no bulk add has taken in yet. A site that began without them has other games in its first batch. */
export async function listStarters(reader = db) {
  const first = await gamesOfBatch(1, reader);
  // A game that is added by hand is a batch of its own.
  return first.length > 1 &&
    first.every(({ entry }) => [...FAVORITES, ...OTHERS].includes(entry?.title ?? ""))
    ? first
    : [];
}

/** Lists the games as if they had just been added to that batch. 'Popüler Oyunlar' keeps its order. */
export async function moveToBatch({ writer }: Change, ids: string[], batch: number) {
  await sql`update games set favorite_place = place from (
    select id, row_number() over (order by favorite_place, batch desc, seq) as place from games where is_favorite
  ) as placed where placed.id = games.id`.execute(writer);
  for (const id of ids)
    await sql`update games set batch = ${batch}, seq = (select max(seq) + 1 from games) where id = ${id}`.execute(
      writer,
    );
}

/** An earlier release left the starters after its bulk add, which is the large batch in the catalogue's own order. */
const placeStarters = () =>
  once("startersPlaced", async (transaction) => {
    const { writer } = transaction;
    const starters = await listStarters(writer);
    const large = selectGames(writer)
      .select("batch")
      .groupBy("batch")
      .having(db.fn.countAll(), ">", NEWEST_FIRST.length / 2);
    for (const { batch } of starters.length > 0 ? await large.execute() : []) {
      const games = await gamesOfBatch(batch, writer);
      if (!games.every(({ place }, index) => place > (games[index - 1]?.place ?? -1))) continue;
      const merged = [...games, ...starters].sort((a, b) => a.place - b.place);
      return moveToBatch(
        transaction,
        merged.map(({ id }) => id),
        batch,
      );
    }
  });

/** Completes the upgrade from format 1, which had no categories or facts. Nobody edited these games. */
const addCatalogueFacts = () =>
  once("factsAdded", async ({ writer }) => {
    const games = await selectGames(writer).select(["id", "title", "iframe_url"]).execute();
    for (const { id, title, iframe_url } of games) {
      const known = findEntryOf(title, iframe_url)?.known;
      if (!known) continue;
      const { categories, ...facts } = known;
      await writer.updateTable("games").set(facts).where("id", "=", id).execute();
      await writeRelations(writer, [{ id, fields: { categories } }]);
    }
  });

/** For a database that has just been opened. Each step is done once in its life. */
export async function settleGames() {
  await addCatalogueFacts();
  await addStarterGames();
  await placeStarters();
}
