import { db } from "~db/connection";
import { findEntryByTitle, gameOfEntry } from "~/features/catalogue/catalogue.server";
import { change, onTask } from "~/features/history/change.server";
import { COMMAND } from "~/features/history/history";
import { settings } from "~/lib/settings.server";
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

// Stored with the games, so that a first start that is cut short is simply done again.
const MARK = "startersDecided";

/** Acts on a new database only: games that the operator deletes stay deleted. */
export async function addStarterGames() {
  if (await db.selectFrom("site_settings").select("name").where("name", "=", MARK).executeTakeFirst()) return;

  const entries = settings.STARTER_GAMES
    ? [...FAVORITES, ...OTHERS].flatMap((title) => findEntryByTitle(title) ?? [])
    : [];
  await change(onTask(COMMAND, "starters"), async (transaction) => {
    const { writer } = transaction;
    await writer.insertInto("site_settings").values({ name: MARK, value: "true" }).execute();
    const batch = await nextBatch(writer);
    for (const entry of entries) {
      const game = parseNewGame({ ...gameOfEntry(entry), isFavorite: FAVORITES.includes(entry.title) });
      await insertGame(transaction, game, batch);
    }
  });
}
