import { addressesOf, CATALOGUE, onCoverHost } from "~/features/catalogue/catalogue.server";
import { symbolNamedBy } from "~/features/catalogue/symbols";
import { PICKER_PAGE_SIZE } from "~/lib/constants";
import { fold } from "~/lib/input/fold";
import { pageOf } from "~/lib/paging.server";
import { cached } from "~/lib/runtime/cache.server";
import { selectGames } from "../games.server";
import { loadKnownGames } from "../known.server";

export type PickerFilter = "all" | "added" | "notAdded";

/** An entry counts as added when a game has its symbol, its title or its cover. This reads every game. */
const getAdded = cached("games", async () => {
  const games = await selectGames().select("cover_url").distinct().execute();
  const known = await loadKnownGames();
  const covers = new Set(games.map((game) => onCoverHost(game.cover_url)));
  return new Set(
    CATALOGUE.filter(
      (entry) => known.find(entry) !== undefined || covers.has(addressesOf(entry.symbol).coverUrl),
    ),
  );
});

function entriesFor(term: string) {
  const wanted = fold(term);
  const wantedSymbol = symbolNamedBy(term);
  return CATALOGUE.filter(({ key, symbol }) => key.includes(wanted) || symbol === wantedSymbol);
}

export async function searchCatalogue(term: string, filter: PickerFilter) {
  const entries = entriesFor(term);
  if (entries.length === 0) return [];
  const added = await getAdded();
  return entries
    .map((entry) => ({
      name: entry.title,
      symbol: entry.symbol,
      imageUrl: addressesOf(entry.symbol).coverUrl,
      isAdded: added.has(entry),
    }))
    .filter(({ isAdded }) => filter === "all" || isAdded === (filter === "added"));
}

export async function pickerPage(term: string, filter: PickerFilter, page: number) {
  const found = await pageOf(await searchCatalogue(term, filter), { page, size: PICKER_PAGE_SIZE });
  // A filter can empty the list too, and the game is then in the catalogue after all.
  return { ...found, isUnknown: entriesFor(term).length === 0 };
}
