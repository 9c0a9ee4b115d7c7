import { useLocation, useMatch } from "react-router";
import { pathOf, PATTERNS } from "~/lib/http/paths";
import { changeSearch } from "~/lib/http/search-params";
import { GRID_ANCHOR } from "../grid/grid-view";
import { useGridAddress } from "../grid/left-grids";

/**
 * Where 'Geri' leads. The way is carried in addresses, which works without scripts too: a search result's link
 * has the search in `q`, and an info page's has the game that it was opened from in `game`.
 */
export function useWayBack() {
  const params = new URLSearchParams(useLocation().search);
  const openGame = useMatch(PATTERNS.game)?.params.id;
  const leftGrid = useGridAddress();
  const isCategoryPage = useMatch(PATTERNS.category) !== null;
  const [q, fromGame] = [params.get("q") ?? "", params.get("game") ?? ""];
  const search = changeSearch("", { q });
  const grid = isCategoryPage
    ? pathOf("home")
    : (leftGrid ?? pathOf("home") + (search && `${search}#${GRID_ANCHOR}`));
  return {
    back: fromGame && !openGame ? pathOf("game", encodeURIComponent(fromGame)) + search : grid,
    infoSearch: changeSearch(search, { game: openGame ?? fromGame }),
  };
}
