import { changeSearch, oneOf, searchTerm } from "~/lib/http/search-params";

/** What a grid needs of a game. `covers` are tried in order. */
export interface Tile {
  id: string;
  title: string;
  covers: string[];
  isFavorite: boolean;
  isNew?: true;
}

export const SORTS = ["newest", "played", "az", "rtp"] as const;

export interface GridQuery {
  term: string;
  sort: (typeof SORTS)[number];
}

export const gridQueryOf = (params: URLSearchParams): GridQuery => ({
  term: searchTerm(params.get("q")).trim(),
  sort: oneOf(SORTS, params.get("sort")) ?? "newest",
});

export interface Listing {
  tiles: Tile[];
  total: number;
  /** Pass it as `after` to get the next tiles. */
  next?: string;
  /** Near misses, when a search finds nothing. */
  suggestions?: Tile[];
}

/** What the grid shows. */
export interface GridView extends GridQuery {
  /** How many tiles came before these, on a page that was reached by the plain "more" link. */
  skipped: number;
  listing: Listing;
}

export const searchOf = (
  { term, sort }: GridQuery,
  extra: Record<string, string | number | undefined> = {},
) => changeSearch("", { q: term, sort: sort === "newest" ? "" : sort, ...extra });

/** The id of the section with the search box and the grid. */
export const GRID_ANCHOR = "oyunlar";
