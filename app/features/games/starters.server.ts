import { db } from "~db/connection";
import { findEntryByTitle, findEntryOf, gameOfEntry } from "~/features/catalogue/catalogue.server";
import { change, onTask, type Change } from "~/features/history/change.server";
import { COMMAND } from "~/features/history/history";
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
    const games = [...FAVORITES, ...OTHERS]
      .flatMap((title) => findEntryByTitle(title) ?? [])
      .map((entry) => parseNewGame({ ...gameOfEntry(entry), isFavorite: FAVORITES.includes(entry.title) }));
    await addGames(transaction, games, await nextBatch(transaction.writer));
  });

/** Completes the upgrade from format 1, which had no categories or facts. Nobody edited these games. */
export const addCatalogueFacts = () =>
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
