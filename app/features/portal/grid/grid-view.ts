import { changeSearch, oneOf, searchTerm } from "~/lib/http/search-params";
import { readStored, store } from "~/lib/runtime/storage";

const KEY = "recentGames";
const MAX_RECENT_GAMES = 24;

/** The ids of the games played last on this phone, the latest first. */
export function recentGameIds(): string[] {
  const stored = readStored("localStorage", KEY);
  return Array.isArray(stored) ? stored : [];
}

export const rememberPlayed = (id: string) =>
  store("localStorage", KEY, [...new Set([id, ...recentGameIds()])].slice(0, MAX_RECENT_GAMES));

/** What a grid needs of a game. `covers` are tried in order. */
export interface Tile {
  id: string;
  title: string;
  covers: string[];
  isFavorite: boolean;
}

/** The orders that the server knows. The recent games are known to the visitor's browser alone. */
export const SORTS = ["newest", "played", "az"] as const;

export interface Wanted {
  term: string;
  sort: (typeof SORTS)[number] | "recent";
}

export const wantedOf = (params: URLSearchParams): Wanted => ({
  term: searchTerm(params.get("q")).trim(),
  sort: oneOf([...SORTS, "recent"] as const, params.get("sort")) ?? "newest",
});

export const showsRecent = ({ term, sort }: Wanted) => sort === "recent" && !term;

export interface Listing {
  tiles: Tile[];
  total: number;
  /** Pass it as `after` to get the next tiles. */
  next?: string;
  /** Near misses, when a search finds nothing. */
  suggestions?: Tile[];
}

/** What the grid shows. */
export interface GridView extends Wanted {
  /** How many tiles came before these, on a page that was reached by the plain "more" link. */
  skipped: number;
  listing: Listing;
}

export const searchOf = ({ term, sort }: Wanted, extra: Record<string, string | number | undefined> = {}) =>
  changeSearch("", { q: term, sort: sort === "newest" ? "" : sort, ...extra });

/** The search box's place on its page. */
export const GRID_ANCHOR = "oyunlar";
