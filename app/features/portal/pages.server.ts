import type { Ad, PageSlot } from "~/features/ads/ad";
import { drawByWeight, getLineup, nextTicket } from "~/features/ads/delivery.server";
import { linkMark } from "~/features/counts/counting.server";
import { coversOf } from "~/features/games/covers.server";
import { getGame } from "~/features/games/games.server";
import { getSite } from "~/features/settings/site.server";
import { slugify } from "~/lib/fold";
import type { Topic } from "~/lib/freshness.server";
import { shareable } from "~/lib/sharing.server";
import { favoriteTiles, loadGridView } from "./grid/listing.server";
import { similarGames } from "./grid/related.server";
import { pathOf } from "./paths";
import type { Showing } from "./portal";

/** The grid's places take turns among this many draws. */
const GRID_DRAWS = 4;

/** Draws an ad for a slot, avoiding `other` when there is a choice. Counts nothing. */
function drawShowing(candidates: Ad[], slot: PageSlot, copy: string, other?: Showing): Showing | undefined {
  const ad =
    drawByWeight(
      candidates.filter(({ _id }) => _id !== other?.adId),
      nextTicket(slot + copy),
    ) ?? candidates[0];
  if (!ad) return undefined;
  const link = `${pathOf("adLink", ad._id)}?slot=${slot}&m=${linkMark}`;
  return { adId: ad._id, name: ad.name, imageUrl: ad.imageUrl, slot, link };
}

/** Every page has the site's frame, covers and a draw of ads, and is outdated when an ad that it drew is. */
function pageHeaders(topics: Topic[], showings: (Showing | undefined)[], goodUntil: number) {
  const drawn = showings.flatMap((showing) => (showing ? [`ad:${showing.adId}` as const] : []));
  return shareable(["site", "covers", "draws", ...drawn, ...topics], goodUntil);
}

/** What the home page shows, and the headers that say how long that holds. Counts nothing. `copy` is from `copyOf`. */
export async function loadHomePage(params: URLSearchParams, copy: string) {
  const [site, lineup] = [await getSite(), await getLineup()];
  const page = {
    view: await loadGridView(params),
    favorites: await favoriteTiles(),
    banner: drawShowing(lineup.banner, "home", copy),
    gridAds: Array.from({ length: GRID_DRAWS }).flatMap(() => drawShowing(lineup.grid, "grid", copy) ?? []),
    splash: site.homeSplash ? drawShowing(lineup.splash, "homeSplash", copy) : undefined,
  };
  const showings = [page.banner, page.splash, ...page.gridAds];
  return { page, headers: pageHeaders(["shelf"], showings, lineup.goodUntil) };
}

/** The same for a game's page. */
export async function loadGamePage(id: string, copy: string) {
  const [site, lineup] = [await getSite(), await getLineup()];
  const { title, iframeUrl, coverUrl, description, plays } = await getGame(id, { withHidden: false });
  const topBanner = drawShowing(lineup.banner, "gameTop", copy);
  const page = {
    game: { id, title, iframeUrl, description, plays, covers: coversOf(slugify(title), coverUrl) },
    similar: await similarGames(id),
    topBanner,
    bottomBanner: drawShowing(lineup.banner, "gameBottom", copy, topBanner),
    splash: site.gameSplash ? drawShowing(lineup.splash, "gameSplash", copy) : undefined,
  };
  // Not the whole shelf: each game that a job adds would drop every page, for the sake of 'Benzer Oyunlar'.
  const games = [page.game, ...page.similar].map((game) => `game:${game.id}` as const);
  return { page, headers: pageHeaders(games, [topBanner, page.bottomBanner, page.splash], lineup.goodUntil) };
}

export type GamePage = Awaited<ReturnType<typeof loadGamePage>>["page"];
