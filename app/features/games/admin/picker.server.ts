import { addressesOf, CATALOGUE, onCoverHost } from "~/features/catalogue/catalogue.server";
import { symbolNamedBy } from "~/features/catalogue/symbols";
import { PICKER_PAGE_SIZE } from "~/lib/constants";
import { fold } from "~/lib/input/fold";
import { pageOf } from "~/lib/paging.server";
import { cached } from "~/lib/runtime/cache.server";
import { selectGames } from "../games.server";
import { loadKnownGames } from "../known.server";

export type PickerFilter = "all" | "added" | "notAdded";

/** An entry counts as added when a game has its symbol, its title or its cover. */
const getEntries = cached("games", async () => {
  const games = await selectGames().select("cover_url").execute();
  const known = await loadKnownGames();
  const covers = new Set(games.map((game) => onCoverHost(game.cover_url)));
  return CATALOGUE.map(({ key, title, symbol }) => {
    const imageUrl = addressesOf(symbol).coverUrl;
    const isAdded = known.find({ title, symbol }) !== undefined || covers.has(imageUrl);
    return { key, entry: { name: title, symbol, imageUrl, isAdded } };
  });
});

export async function loadCatalogueSearch() {
  const entries = await getEntries();
  return (term: string, filter: PickerFilter) => {
    const wanted = fold(term);
    const wantedSymbol = symbolNamedBy(term);
    return entries
      .filter(({ key, entry }) => key.includes(wanted) || entry.symbol === wantedSymbol)
      .map(({ entry }) => entry)
      .filter(({ isAdded }) => filter === "all" || isAdded === (filter === "added"));
  };
}

export async function pickerPage(term: string, filter: PickerFilter, page: number) {
  const search = await loadCatalogueSearch();
  const found = await pageOf(search(term, filter), { page, size: PICKER_PAGE_SIZE });
  // A filter can empty the list too, and the game is then in the catalogue after all.
  return { ...found, isUnknown: found.total === 0 && search(term, "all").length === 0 };
}
