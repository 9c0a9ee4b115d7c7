import { sql } from "kysely";
import * as z from "zod";
import { findEntryByTitle, findEntryOf, gameOfEntry } from "~/features/catalogue/catalogue.server";
import { change, onTask, type Change } from "~/features/history/change.server";
import { COMMAND } from "~/features/history/history";
import { serverState } from "~/features/state/state.server";
import { differences } from "~/lib/input/validation.server";
import { settings } from "~/lib/runtime/settings.server";
import { findGamesBy, selectGames, withArticles } from "./games.server";
import { markCatalogueSeen } from "./new-in-catalogue.server";
import { parseNewGame } from "./schema.server";
import { addGames, nextBatch } from "./store.server";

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

const startersDecided = serverState("startersDecided", z.literal(true));

const starterGames = () =>
  [...FAVORITES, ...OTHERS]
    .flatMap((title) => findEntryByTitle(title) ?? [])
    .map((entry) => parseNewGame({ ...gameOfEntry(entry), isFavorite: FAVORITES.includes(entry.title) }));

/** Acts on a new database only: games that the operator deletes stay deleted. */
export async function addStarterGames() {
  if (await startersDecided.get()) return;
  await change(onTask(COMMAND, "starters"), async (transaction) => {
    // Stored with the games, so that a first start that is cut short is simply done again.
    await startersDecided.set(true, transaction.writer);
    await markCatalogueSeen(transaction.writer);
    if (!settings.STARTER_GAMES) return;
    await addGames(transaction, starterGames(), await nextBatch(transaction.writer));
  });
}

/** The starter games that no bulk add has moved to its batch yet. A site that began without them has other games in its first batch. */
export async function listStarters() {
  const games = await selectGames()
    .select(["id", "title", "iframe_url"])
    .where("batch", "=", 1)
    .orderBy("seq")
    .execute();
  const first = games.map(({ id, title, iframe_url }) => ({ id, entry: findEntryOf(title, iframe_url) }));
  const areStarters = first.every(({ entry }) => entry && [...FAVORITES, ...OTHERS].includes(entry.title));
  // A game that is added by hand is a batch of its own.
  return first.length > 1 && areStarters ? first : [];
}

/** Whether the first batch is the starter games, each with the fields that a new install gives it. */
export async function areStartersAsAdded() {
  const wanted = starterGames();
  const first = await selectGames()
    .select("id")
    .where("batch", "=", 1)
    .limit(wanted.length + 1)
    .execute();
  if (first.length !== wanted.length) return false;
  const stored = await withArticles([
    ...(
      await findGamesBy(
        "id",
        first.map(({ id }) => id),
      )
    ).values(),
  ]);
  return wanted.every((game) => {
    const same = stored.find(({ title }) => title === game.title);
    return same && Object.keys(differences(same, game)).length === 0;
  });
}

/** Lists the game as if it had just been added to that batch. 'Popüler Oyunlar' keeps its order. */
export async function moveToBatch({ writer }: Change, id: string, batch: number) {
  await sql`update games set favorite_place = place from (
    select id, row_number() over (order by favorite_place, batch desc, seq) as place from games where is_favorite
  ) as placed where placed.id = games.id`.execute(writer);
  await sql`update games set batch = ${batch}, seq = (select max(seq) + 1 from games)
    where id = ${id}`.execute(writer);
}
