import { oneOf, pageNumber } from "~/lib/search-params";
import { ORDERS } from "~/ui/SortHeader";

export const AD_FILTERS = ["all", "square", "horizontal", "splash", "active"] as const;
export type AdFilter = (typeof AD_FILTERS)[number];

export const AD_SORT_COLUMNS = ["impressions", "clicks"] as const;

/** `adSort` is a column and an order, as in "clicks-desc". */
export function readAdsQuery(params: URLSearchParams) {
  const [column = null, direction = null] = params.get("adSort")?.split("-") ?? [];
  const [by, order] = [oneOf(AD_SORT_COLUMNS, column), oneOf(ORDERS, direction)];
  return {
    filter: oneOf(AD_FILTERS, params.get("adFilter")) ?? "all",
    sort: by && order && { by, order },
    page: pageNumber(params.get("adPage")),
  };
}
export type AdsTableQuery = ReturnType<typeof readAdsQuery>;
