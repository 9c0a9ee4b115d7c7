import { drawShowing, getLineup } from "~/features/ads/serving.server";
import { getSite } from "~/features/site/site.server";
import { slugify } from "~/lib/fold";
import { oneOf, searchTerm } from "~/lib/search-params";
import { shareable } from "~/lib/sharing.server";
import { coversOf } from "./covers.server";
import { SORTS } from "./game";
import { getGame } from "./games.server";
import { favoriteTiles, getListing, type ListingQuery } from "./listing.server";
import { similarGames } from "./related.server";

/** The grid's places take turns among this many draws. */
const GRID_DRAWS = 4;

export const listingQueryOf = (params: URLSearchParams): ListingQuery => ({
  term: searchTerm(params.get("q")).trim(),
  sort: oneOf(SORTS, params.get("sort")) ?? "newest",
  after: params.get("after") ?? "",
});

/** What the home page shows, and the headers that say how long that holds. Counts nothing. */
export async function loadHomePage(query: ListingQuery, skipped: number) {
  const [site, lineup] = [await getSite(), await getLineup()];
  const page = {
    view: { term: query.term, sort: query.sort, skipped, listing: await getListing(query) },
    favorites: await favoriteTiles(),
    banner: drawShowing(lineup.banner, "home"),
    gridAds: Array.from({ length: GRID_DRAWS }).flatMap(() => drawShowing(lineup.grid, "grid") ?? []),
    splash: site.homeSplash ? drawShowing(lineup.splash, "homeSplash") : undefined,
  };
  return { page, headers: shareable({ goodUntil: lineup.goodUntil }) };
}

/** The same for a game's page. */
export async function loadGamePage(id: string) {
  const [site, lineup] = [await getSite(), await getLineup()];
  const { title, iframeUrl, coverUrl, description, plays } = await getGame(id, { withHidden: false });
  const topBanner = drawShowing(lineup.banner, "gameTop");
  const page = {
    game: { id, title, iframeUrl, description, plays, covers: coversOf(slugify(title), coverUrl) },
    similar: await similarGames(id),
    topBanner,
    bottomBanner: drawShowing(lineup.banner, "gameBottom", topBanner),
    splash: site.gameSplash ? drawShowing(lineup.splash, "gameSplash") : undefined,
  };
  return { page, headers: shareable({ goodUntil: lineup.goodUntil, oneGame: true }) };
}

export type GamePage = Awaited<ReturnType<typeof loadGamePage>>["page"];
