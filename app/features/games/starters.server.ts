import { db } from "~db/connection";
import { toLines } from "~db/tables";
import { findEntryByTitle, findEntryOf, gameOfEntry } from "~/features/catalogue/catalogue.server";
import { NOTHING_KNOWN } from "~/features/catalogue/facts";
import { change, onTask, type Change } from "~/features/history/change.server";
import { COMMAND } from "~/features/history/history";
import { settings } from "~/lib/runtime/settings.server";
import { insertGame, nextBatch } from "./games.server";
import { parseNewGame } from "./schema.server";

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
  if (await db.selectFrom("site_settings").select("name").where("name", "=", mark).executeTakeFirst()) return;
  await change(onTask(COMMAND, "starters"), async (transaction) => {
    await transaction.writer.insertInto("site_settings").values({ name: mark, value: "true" }).execute();
    await work(transaction);
  });
}

/** Acts on a new database only: games that the operator deletes stay deleted. */
export const addStarterGames = () =>
  once("startersDecided", async (transaction) => {
    if (!settings.STARTER_GAMES) return;
    const batch = await nextBatch(transaction.writer);
    for (const entry of [...FAVORITES, ...OTHERS].flatMap((title) => findEntryByTitle(title) ?? [])) {
      const game = parseNewGame({ ...gameOfEntry(entry), isFavorite: FAVORITES.includes(entry.title) });
      await insertGame(transaction, game, batch);
    }
  });

/** Gives the catalogue's games of an older database, those in the trash too, their categories and facts. */
export const addCatalogueFacts = () =>
  once("factsAdded", async ({ writer }) => {
    function columnsFor({ title, iframe_url }: { title: string; iframe_url: string }) {
      const known = findEntryOf(title, iframe_url)?.known;
      return known && { ...known, categories: toLines(known.categories) };
    }
    for (const game of await writer.selectFrom("games").select(["id", "title", "iframe_url"]).execute()) {
      const columns = columnsFor(game);
      if (columns) await writer.updateTable("games").set(columns).where("id", "=", game.id).execute();
    }
    for (const { item_id, row } of await writer
      .selectFrom("trash")
      .selectAll()
      .where("kind", "=", "game")
      .execute()) {
      const game = JSON.parse(row);
      // Rows that come back together have the same columns.
      const whole = JSON.stringify({ ...game, ...NOTHING_KNOWN, categories: "", ...columnsFor(game) });
      await writer
        .updateTable("trash")
        .set({ row: whole })
        .where((item) => item.and({ kind: "game", item_id }))
        .execute();
    }
  });
