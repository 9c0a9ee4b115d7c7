import { findMarks } from "~/features/links/marks.server";
import { getSite } from "~/features/settings/site.server";
import { ADMIN_ADS_PAGE_SIZE } from "~/lib/constants";
import { oneOf, pageNumber } from "~/lib/http/search-params";
import { pageOf } from "~/lib/paging.server";
import { ORDERS } from "~/ui/SortHeader";
import { AD_COUNTS, type Ad } from "../ad";
import { listAds } from "../ads.server";
import { DEAD_PICTURE, whyCrowdedOut } from "../campaigns/blockers.server";
import { withProgress } from "../campaigns/progress.server";
import { findDeadPictures } from "../dead-pictures.server";
import { getAds, getLineup } from "../delivery.server";
import { slotsOf } from "../lineup";
import { standingOf } from "./standing";

const FILTERS = {
  all: () => true,
  square: (ad: Ad) => ad.adType === "square",
  horizontal: (ad: Ad) => ad.adType === "horizontal",
  splash: (ad: Ad) => ad.isSplash,
  active: (ad: Ad) => ad.isActive,
};
export type AdFilter = keyof typeof FILTERS;

/** `adSort` is a column and an order, as in "clicks-desc". */
export function readAdsQuery(params: URLSearchParams) {
  const [column = null, direction = null] = params.get("adSort")?.split("-") ?? [];
  const by = oneOf(AD_COUNTS, column);
  const order = oneOf(ORDERS, direction);
  return {
    filter: oneOf(Object.keys(FILTERS) as AdFilter[], params.get("adFilter")) ?? "all",
    sort: by && order && { by, order },
    page: pageNumber(params.get("adPage")),
  };
}
export type AdsTableQuery = ReturnType<typeof readAdsQuery>;

export async function toRows(ads: Ad[]) {
  const site = await getSite();
  const { campaigns } = await getAds();
  const lineup = await getLineup();
  const markOf = await findMarks(ads.flatMap(({ imageUrl, href }) => [imageUrl, href]));
  const isDead = await findDeadPictures(ads);
  const blockers = new Map<string | null, string | undefined>();
  for (const campaign of new Set(ads.map(({ campaignId }) => campaigns.get(campaignId ?? ""))))
    if (campaign) blockers.set(campaign._id, (await withProgress(campaign)).blocker);
  return ads.map((ad) => {
    const campaign = campaigns.get(ad.campaignId ?? "");
    const blocker = isDead(ad)
      ? DEAD_PICTURE
      : (whyCrowdedOut(lineup, slotsOf(ad, campaign, site), campaign) ?? blockers.get(ad.campaignId));
    return {
      ...ad,
      mark: markOf("picture", ad.imageUrl),
      targetMark: markOf("target", ad.href),
      campaignName: campaign?.name,
      standing: standingOf(ad, site, Date.now(), campaign, blocker),
    };
  });
}

export type AdRow = Awaited<ReturnType<typeof toRows>>[number];

/** One page of the dashboard's table. Equal figures stay newest first. */
export async function adsTable({ filter, sort, page }: AdsTableQuery) {
  const all = await listAds();
  const matching = all.filter(FILTERS[filter]);
  if (sort) matching.sort((a, b) => (a[sort.by] - b[sort.by]) * (sort.order === "asc" ? 1 : -1));

  const paged = await pageOf(matching, { page, size: ADMIN_ADS_PAGE_SIZE, mayBeEmpty: true });
  return { ...paged, items: await toRows(paged.items), unfiltered: all.length };
}

export type AdsPage = Awaited<ReturnType<typeof adsTable>>;
