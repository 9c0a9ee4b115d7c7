import { addressesOf, CATALOGUE, onCoverHost } from "~/features/catalogue/catalogue.server";
import { symbolNamedBy } from "~/features/catalogue/symbols";
import { PICKER_PAGE_SIZE } from "~/lib/constants";
import { fold } from "~/lib/input/fold";
import { pageOf } from "~/lib/paging.server";
import { selectGames } from "../games.server";
import { loadKnownGames } from "../known.server";

export type PickerFilter = "all" | "added" | "notAdded";

/** An entry counts as added when a game has its symbol, its title or its cover. */
export async function loadCatalogueSearch() {
  const games = await selectGames().select("cover_url").execute();
  const known = await loadKnownGames();
  const covers = new Set(games.map((game) => onCoverHost(game.cover_url)));

  return (term: string, filter: PickerFilter) => {
    const wanted = fold(term);
    const wantedSymbol = symbolNamedBy(term);
    return CATALOGUE.filter(({ key, symbol }) => key.includes(wanted) || symbol === wantedSymbol)
      .map(({ title, symbol }) => {
        const imageUrl = addressesOf(symbol).coverUrl;
        const isAdded = known.find({ title, symbol }) !== undefined || covers.has(imageUrl);
        return { name: title, symbol, imageUrl, isAdded };
      })
      .filter(({ isAdded }) => filter === "all" || isAdded === (filter === "added"));
  };
}

export async function pickerPage(term: string, filter: PickerFilter, page: number) {
  const search = await loadCatalogueSearch();
  const found = await pageOf(search(term, filter), { page, size: PICKER_PAGE_SIZE });
  // A filter can empty the list too, and the game is then in the catalogue after all.
  return { ...found, isUnknown: found.total === 0 && search(term, "all").length === 0 };
}
