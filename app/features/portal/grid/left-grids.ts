import { readStored, store } from "~/lib/runtime/storage";
import { useHydrated } from "~/ui/use-browser-value";
import { searchOf, wantedOf, type GridView } from "./grid-view";

/** A grid as the visitor left it, for Back to return to. */
interface LeftGrid {
  locationKey: string;
  path: string;
  view: GridView;
  scrollY: number;
  /** How far down the page that is, from 0 to 1. */
  depth: number;
  favoritesScrollX: number;
}

const KEY = "leftGrids";
const KEPT_COUNT = 3;

/** As a link's state: open the grid as it was last left. */
export const RESUME_GRID = "resume";

function leftGrids(): LeftGrid[] {
  const stored = readStored("sessionStorage", KEY);
  return Array.isArray(stored) ? stored : [];
}

export function rememberGrid(grid: LeftGrid) {
  const others = leftGrids().filter(
    ({ locationKey, path }) => locationKey !== grid.locationKey || path !== grid.path,
  );
  store("sessionStorage", KEY, [grid, ...others].slice(0, KEPT_COUNT));
}

export function findLeftGrid(location: { key: string; pathname: string; state: unknown }) {
  // Every page that was loaded whole has the same key.
  const grids = leftGrids().filter(({ path }) => path === location.pathname);
  return (
    grids.find(({ locationKey }) => locationKey === location.key) ??
    (location.state === RESUME_GRID ? grids[0] : undefined)
  );
}

/** The grid that was left last, if it is the one that an address asks for. */
export function findLeftView({ pathname, searchParams }: URL) {
  const [last] = leftGrids();
  return last?.path === pathname && searchOf(last.view) === searchOf(wantedOf(searchParams))
    ? last.view
    : undefined;
}

/** The address of the grid that the visitor came from, with its search. */
export function useGridAddress() {
  const last = useHydrated() ? leftGrids()[0] : undefined;
  return last && last.path + searchOf(last.view);
}
