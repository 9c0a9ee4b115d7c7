import { getSite } from "~/features/settings/site.server";
import { ADMIN_ADS_PAGE_SIZE } from "~/lib/constants";
import type { Ad } from "../ad";
import type { AdFilter, AdsTableQuery } from "./table";
import { listAds } from "../ads.server";
import { standingOf } from "./standing";

const FILTERS: Record<AdFilter, (ad: Ad) => boolean> = {
  all: () => true,
  square: (ad) => ad.adType === "square",
  horizontal: (ad) => ad.adType === "horizontal",
  splash: (ad) => ad.isSplash,
  active: (ad) => ad.isActive,
};

/** One page of the dashboard's table. Equal figures stay newest first. */
export async function adsTable({ filter, sort, page }: AdsTableQuery) {
  const [all, site] = await Promise.all([listAds(), getSite()]);
  const matching = all.filter(FILTERS[filter]);
  if (sort) matching.sort((a, b) => (a[sort.by] - b[sort.by]) * (sort.order === "asc" ? 1 : -1));

  const ads = matching
    .slice((page - 1) * ADMIN_ADS_PAGE_SIZE, page * ADMIN_ADS_PAGE_SIZE)
    .map((ad) => ({ ...ad, standing: standingOf(ad, site, Date.now()) }));
  const pageCount = Math.max(1, Math.ceil(matching.length / ADMIN_ADS_PAGE_SIZE));
  return { ads, total: all.length, matching: matching.length, page, pageCount };
}

export type AdsPage = Awaited<ReturnType<typeof adsTable>>;
