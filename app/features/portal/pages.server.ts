import type { PageSlot } from "~/features/ads/ad";
import { drawAd, getLineup } from "~/features/ads/delivery.server";
import { nextTicket } from "~/features/ads/draw.server";
import type { Lineup } from "~/features/ads/lineup";
import { coversOf } from "~/features/games/covers.server";
import { getGame } from "~/features/games/games.server";
import { getSite } from "~/features/settings/site.server";
import { HOUR_MS } from "~/lib/days";
import { slugify } from "~/lib/fold";
import type { Topic } from "~/lib/freshness.server";
import { shareable } from "~/lib/sharing.server";
import { favoriteTiles, loadGridView } from "./grid/listing.server";
import { similarGames } from "./grid/related.server";
import { pathOf } from "./paths";
import type { Place } from "./portal";

/** The grid's places take turns among this many draws. */
const GRID_DRAWS = 4;

/** Counts nothing. */
function drawPlace(lineup: Lineup, slot: PageSlot, ticket: number): Place {
  const ad = drawAd(lineup, slot, ticket);
  if (!ad) return { slot };
  // For a visitor without scripts, each hour's showing is another.
  const link = `${pathOf("adLink", ad._id)}?slot=${slot}&m=${Math.floor(Date.now() / HOUR_MS).toString(36)}`;
  return { adId: ad._id, name: ad.name, imageUrl: ad.imageUrl, slot, link };
}

/** Every page has the site's frame, covers and a draw of ads, and is outdated when an ad that it drew is. */
function pageHeaders(topics: Topic[], places: (Place | undefined)[], goodUntil: number) {
  const drawn = places.flatMap((place) => (place?.adId ? [`ad:${place.adId}` as const] : []));
  return shareable(["site", "covers", "draws", ...drawn, ...topics], goodUntil);
}

/** What the home page shows, and the headers that say how long that holds. Counts nothing. `copy` is from `copyOf`. */
export async function loadHomePage(params: URLSearchParams, copy: string) {
  const [site, lineup] = [await getSite(), await getLineup()];
  const draw = (slot: PageSlot) => drawPlace(lineup, slot, nextTicket(slot + copy));
  const page = {
    view: await loadGridView(params),
    favorites: await favoriteTiles(),
    banner: draw("home"),
    gridAds: Array.from({ length: GRID_DRAWS }, () => draw("grid")),
    splash: site.homeSplash ? draw("homeSplash") : undefined,
  };
  return {
    page,
    headers: pageHeaders(["shelf"], [page.banner, page.splash, ...page.gridAds], lineup.goodUntil),
  };
}

/** The same for a game's page. */
export async function loadGamePage(id: string, copy: string) {
  const [site, lineup] = [await getSite(), await getLineup()];
  const { title, iframeUrl, coverUrl, description, plays } = await getGame(id, { withHidden: false });
  const ticket = nextTicket(`banners${copy}`);
  const page = {
    game: { id, title, iframeUrl, description, plays, covers: coversOf(slugify(title), coverUrl) },
    similar: await similarGames(id),
    topBanner: drawPlace(lineup, "gameTop", ticket),
    // Half the total weight away: the shares stay exact, and the two differ wherever that is possible.
    bottomBanner: drawPlace(lineup, "gameBottom", (ticket + 0.5) % 1),
    splash: site.gameSplash ? drawPlace(lineup, "gameSplash", nextTicket(`splash${copy}`)) : undefined,
  };
  // Not the whole shelf: each game that a job adds would drop every page, for the sake of 'Benzer Oyunlar'.
  const games = [page.game, ...page.similar].map((game) => `game:${game.id}` as const);
  return {
    page,
    headers: pageHeaders(games, [page.topBanner, page.bottomBanner, page.splash], lineup.goodUntil),
  };
}

export type GamePage = Awaited<ReturnType<typeof loadGamePage>>["page"];
