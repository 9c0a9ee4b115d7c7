// The lists that a report can have.
import type { SearchChanges } from "~/lib/http/search-params";
import { isOfAds, type Report } from "./report";

interface ListWords {
  title: string;
  /** Its tab's label, where the title is too long for that. */
  tab?: string;
}

const WORDS = {
  source: { title: "Kaynaklar" },
  landing: { title: "Giriş Sayfaları" },
  campaign: { title: "Etiketler" },
  games: { title: "Oyunlar" },
  search: { title: "Aramalar" },
  emptySearch: { title: "Sonuçsuz Aramalar", tab: "Sonuçsuz" },
  missing: { title: "Bulunamayan Adresler", tab: "Bulunamayan" },
  ads: { title: "Reklamlar" },
  campaigns: { title: "Kampanyalar" },
  slots: { title: "Alanlar" },
  days: { title: "Günler" },
  reach: { title: "Erişim" },
  leftOut: { title: "Sayılmayanlar" },
  api: { title: "API (Doğrulanmamış)", tab: "API" },
};
export type ListName = keyof typeof WORDS;
export const LISTS: Record<ListName, ListWords> = WORDS;

/** The report's lists. Those of one group are the tabs of one card. */
export function groupsOf({ filter, totals }: Report): ListName[][] {
  const api: ListName[] = totals.apiImpressions + totals.apiClicks + totals.apiPlays > 0 ? ["api"] : [];
  if (isOfAds(filter)) return [["slots", "reach", "days", ...api]];
  if (filter.only?.kind === "campaign") return [["days"]];
  if (filter.only) return [[filter.only.kind === "source" ? "landing" : "source"], ["days"]];
  return [
    ["source", "landing", "campaign"],
    ["games", "search", "emptySearch", "missing"],
    ["ads", "campaigns", "slots"],
    ["days", "leftOut", ...api],
  ];
}

export interface Row {
  key: string;
  label: string;
  figures: string[];
  /** The length of its bar. */
  size?: number;
  /** The figures that its change compares. */
  compared?: { now: number; before: number; speaksForRow: boolean };
  /** The parameters of the report that it leads to. */
  leadsTo?: SearchChanges;
  /** What the operator can do about it: add it from the catalogue, name a game so, or redirect it. */
  remedies?: ("pick" | "nickname" | "redirect")[];
  /** Why there is nothing to do, if there are no remedies. */
  standing?: "resolved" | "hidden";
}

/** Some of a list's rows, ready to be shown. */
export interface ShownList {
  name: ListName;
  /** The names' heading, and then the figures'. */
  headings: string[];
  rows: Row[];
  /** All that the rows leave out, summed. */
  rest?: Row;
  paged: { page: number; pageCount: number; total: number };
  /** The two stretches that the rows' changes compare. */
  compared?: { now: string; before: string };
  note?: string;
}
