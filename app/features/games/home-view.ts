import { changeSearch } from "~/lib/search-params";
import type { Listing, Sort } from "./game";

/** What the home grid shows. The recent games are known to the visitor's browser alone. */
export interface HomeView {
  term: string;
  sort: Sort | "recent";
  /** How many tiles came before these, on a page that was reached by the plain "more" link. */
  skipped: number;
  listing: Listing;
}

export const searchOf = (
  { term, sort }: Pick<HomeView, "term" | "sort">,
  extra: Record<string, string | number | undefined> = {},
) => changeSearch("", { q: term, sort: sort === "newest" || sort === "recent" ? "" : sort, ...extra });
