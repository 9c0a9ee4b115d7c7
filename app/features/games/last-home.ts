import { useHydrated } from "~/ui/use-hydrated";
import { readStored, store } from "~/lib/storage";
import { searchOf, type HomeView } from "./home-view";

/** The home page as the visitor left it, for Back to return to. */
interface LeftHome {
  locationKey: string;
  view: HomeView;
  scrollY: number;
  favoritesScrollX: number;
}

const KEY = "leftHomes";
const KEPT_COUNT = 3;

/** As a link's state: open the home page as it was last left. */
export const RESUME_HOME = "resume";

function leftHomes(): LeftHome[] {
  const stored = readStored("sessionStorage", KEY);
  return Array.isArray(stored) ? stored : [];
}

export function rememberHome(home: LeftHome) {
  const others = leftHomes().filter(({ locationKey }) => locationKey !== home.locationKey);
  store("sessionStorage", KEY, [home, ...others].slice(0, KEPT_COUNT));
}

export function findLeftHome(location: { key: string; state: unknown }) {
  const homes = leftHomes();
  return (
    homes.find(({ locationKey }) => locationKey === location.key) ??
    (location.state === RESUME_HOME ? homes[0] : undefined)
  );
}

/** Where a back link leads: the search that the visitor came from, if they came from one. */
export function useHomeAddress() {
  const last = useHydrated() ? leftHomes()[0] : undefined;
  return `/${last ? searchOf(last.view) : ""}`;
}
