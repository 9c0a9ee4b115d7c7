import type { PageSlot } from "~/features/ads/ad";
import { noteDrawn } from "~/features/ads/campaigns/unseen.server";
import { drawAd, getLineup } from "~/features/ads/delivery.server";
import { takeTicket } from "~/features/ads/draw.server";
import type { Lineup } from "~/features/ads/lineup";
import { findEntryOf } from "~/features/catalogue/catalogue.server";
import { FACT_LABELS, FACT_NAMES } from "~/features/catalogue/facts";
import { categoryNotFound, getCategory } from "~/features/games/categories/categories.server";
import { coversOf } from "~/features/games/covers.server";
import { gameWords } from "~/features/games/game";
import { getGame } from "~/features/games/games.server";
import { getShownCategories } from "~/features/games/shelf.server";
import { getSite } from "~/features/settings/site.server";
import { renderArticle, renderWithLead } from "~/lib/input/article.server";
import { HOUR_MS } from "~/lib/input/days";
import { slugify } from "~/lib/input/fold";
import { describeValue } from "~/lib/input/format";
import type { Topic } from "~/lib/runtime/freshness.server";
import { pathOf } from "~/lib/http/paths";
import { shareable } from "~/lib/http/sharing.server";
import type { Chip } from "./grid/Chips";
import { favoriteTiles, loadGridView } from "./grid/listing.server";
import { similarGames } from "./grid/related.server";
import type { Place } from "./portal";

/** The grid's places take turns among this many draws. */
const GRID_DRAWS = 4;

/** Counts no impression: the browser reports one when the ad is seen. */
function drawPlace(lineup: Lineup, slot: PageSlot, ticket: number): Place {
  const ad = drawAd(lineup, slot, ticket);
  if (!ad) return { slot };
  if (ad.campaignId) noteDrawn(ad.campaignId);
  // For a visitor without scripts, each hour's showing is another.
  const link = `${pathOf("adLink", ad._id)}?slot=${slot}&m=${Math.floor(Date.now() / HOUR_MS).toString(36)}`;
  return { adId: ad._id, name: ad.name, imageUrl: ad.imageUrl, slot, link };
}

/** Every page has the site's frame, covers and a draw of ads, and is outdated when an ad that it drew is. */
function pageHeaders(topics: Topic[], places: (Place | undefined)[], goodUntil: number) {
  const drawn = places.flatMap((place) => (place?.adId ? [`ad:${place.adId}` as const] : []));
  return shareable(["site", "covers", "categories", "draws", ...drawn, ...topics], goodUntil);
}

const toChip = ({ slug, name }: Chip) => ({ slug, name });

async function loadCategory(slug: string) {
  if (!(await getShownCategories()).some((category) => category.slug === slug)) throw categoryNotFound();
  const { name, article } = await getCategory(slug);
  return { slug, name, ...renderWithLead(article) };
}

/**
 * What the home page or a category's shows, and the headers that say how long that holds. Counts nothing. `copy`
 * comes from `copyAskedBy`.
 */
export async function loadHomePage(params: URLSearchParams, copy: string, slug?: string) {
  const [site, lineup] = [await getSite(), await getLineup()];
  const draw = (slot: PageSlot) => drawPlace(lineup, slot, takeTicket(slot + copy));
  const category = slug ? await loadCategory(slug) : undefined;
  const view = await loadGridView(params, slug);
  const page = {
    view,
    category,
    chips: (await getShownCategories()).map(toChip),
    favorites: category ? [] : await favoriteTiles(),
    // A later page of the list doesn't repeat it.
    article: view.skipped ? undefined : category ? category.rest : renderArticle(site.homeArticle),
    verification: { google: site.googleVerification, yandex: site.yandexVerification },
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
  const game = await getGame(id, { withHidden: false });
  const { title, iframeUrl, description, plays, released } = game;
  const covers = coversOf(slugify(title), game.coverUrl);
  const chips = (await getShownCategories()).filter(({ slug }) => game.categories.includes(slug)).map(toChip);
  const rows = FACT_NAMES.filter((name) => game[name] !== null).map((name) => [
    FACT_LABELS[name],
    describeValue(gameWords([]), name, game[name]),
  ]);
  const ticket = takeTicket(`banners${copy}`);
  const page = {
    game: { id, title, iframeUrl, description, plays, released, covers, chips },
    facts: { rows, hasRtp: game.rtp !== null, isFromCatalogue: findEntryOf(title, iframeUrl) !== undefined },
    article: renderArticle(game.article),
    similar: await similarGames(id),
    topBanner: drawPlace(lineup, "gameTop", ticket),
    // Half the total weight away: the shares stay exact, and the two differ wherever that is possible.
    bottomBanner: drawPlace(lineup, "gameBottom", (ticket + 0.5) % 1),
    splash: site.gameSplash ? drawPlace(lineup, "gameSplash", takeTicket(`splash${copy}`)) : undefined,
  };
  // Not the whole shelf: each game that a job adds would drop every page, for the sake of 'Benzer Oyunlar'.
  const games = [page.game, ...page.similar].map((game) => `game:${game.id}` as const);
  return {
    page,
    headers: pageHeaders(games, [page.topBanner, page.bottomBanner, page.splash], lineup.goodUntil),
  };
}

export type GamePage = Awaited<ReturnType<typeof loadGamePage>>["page"];
