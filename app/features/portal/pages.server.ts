import type { PageSlot } from "~/features/ads/ad";
import { drawAd, getAds, getLineup } from "~/features/ads/delivery.server";
import { takeTicket } from "~/features/ads/draw.server";
import { runKey, type Lineup } from "~/features/ads/lineup";
import { picturesOf, summaryOf } from "~/features/articles/markdown";
import {
  categoryHeading,
  categoryResult,
  gameResult,
  HOME_RESULT,
  pageResult,
  searchResultOf,
} from "~/features/articles/seo";
import { CATALOGUE, findEntryOf } from "~/features/catalogue/catalogue.server";
import { getCategory } from "~/features/games/categories/categories.server";
import { CATEGORY } from "~/features/games/categories/category";
import { coversOf } from "~/features/games/covers.server";
import { FACT_NAMES, GAME_LABELS, gameWords, type Game } from "~/features/games/game";
import { getGame, selectGames } from "~/features/games/games.server";
import { notFound } from "~/features/items/items.server";
import { isShown } from "~/features/items/publishing";
import { PAGE } from "~/features/pages/page";
import { getPage, getShownPages, suggestPages, teasersOf } from "~/features/pages/pages.server";
import { getSite, verificationTagsOf } from "~/features/settings/site.server";
import { AppError } from "~/lib/http/errors";
import { FIXED_PAGES, pathOf } from "~/lib/http/paths";
import { shareable } from "~/lib/http/sharing.server";
import { dayOf, HOUR_MS } from "~/lib/input/days";
import { slugify } from "~/lib/input/fold";
import { describeValue, formatDay } from "~/lib/input/format";
import { sizeInName } from "~/lib/input/pictures";
import type { Topic } from "~/lib/runtime/cache.server";
import { renderForVisitors, toSend } from "./articles.server";
import type { Chip } from "./grid/Chips";
import { findGroup, listCategoryGroups, listProviderGroups, providerKeyOf } from "./grid/groups.server";
import { favoriteTiles, loadGridView, tilesOfIds } from "./grid/listing.server";
import { fallbackTiles, similarGames } from "./grid/related.server";
import { keptPart } from "./page-parts.server";
import { choicesOf, type Place } from "./portal";

/** The grid's places take turns among this many draws. */
const GRID_DRAWS = 4;

/** Counts no impression: the browser reports one when the ad is seen. */
function drawPlace(lineup: Lineup, slot: PageSlot, ticket: number): Place {
  const ad = drawAd(lineup, slot, ticket);
  if (!ad) return { slot };
  // Without scripts the link has no showing id, so `m` makes each hour count as a new showing.
  const link = `${pathOf("adLink", ad._id)}?slot=${slot}&m=${Math.floor(Date.now() / HOUR_MS).toString(36)}`;
  const size = sizeInName(ad.imageUrl);
  return {
    adId: ad._id,
    name: ad.name,
    imageUrl: ad.imageUrl,
    slot,
    link,
    ...(size && { shape: size.width / size.height }),
  };
}

function withoutCampaign(lineup: Lineup, slot: PageSlot, campaignId: string): Lineup {
  const { sponsors = [], withGoals = [], others = [] } = lineup.bySlot.get(slot) ?? {};
  const candidates = {
    sponsors: sponsors.filter(({ campaign }) => campaign._id !== campaignId),
    withGoals: withGoals.filter(({ campaign }) => campaign._id !== campaignId),
    others: others.filter(({ ad }) => ad.campaignId !== campaignId),
  };
  return { ...lineup, bySlot: new Map([[slot, candidates]]) };
}

/** Only the browser knows whether its visitor is at a campaign's limit, so the page carries the next choice too. */
async function drawSplash(lineup: Lineup, slot: PageSlot, ticketKey: string): Promise<Place> {
  const place = drawPlace(lineup, slot, takeTicket(ticketKey));
  if (place.adId === undefined) return place;
  const { ad } = lineup.runs.get(runKey(slot, place.adId)) ?? {};
  const campaign = (await getAds()).campaigns.get(ad?.campaignId ?? "");
  if (!campaign?.maxDailySplashes) return place;
  const { _id: campaignId, maxDailySplashes: splashes } = campaign;
  return {
    ...place,
    dailyLimit: { campaignId, splashes },
    nextChoice: await drawSplash(withoutCampaign(lineup, slot, campaignId), slot, ticketKey + campaignId),
  };
}

/** Cache headers. Besides `topics`, every page depends on the site's frame, the covers and the ads that it drew. */
function pageHeaders(topics: Topic[], places: (Place | undefined)[], { runs, goodUntil }: Lineup) {
  const drawn = places.flatMap(choicesOf).map(({ adId }) => `ad:${adId}` as const);
  const hasTurns = [...runs.values()].some(({ slot }) => places.some((place) => place?.slot === slot));
  return shareable(
    ["site", "covers", "categories", "draws", ...(hasTurns ? ["turns" as const] : []), ...drawn, ...topics],
    goodUntil,
  );
}

const toChip = ({ path, name }: Chip) => ({ path, name });

/** Who asks for a page. `copy` comes from `cacheKeyOf`. With `withHidden`, it is an admin's preview. */
export interface Asker {
  copy: string;
  host?: string;
  withHidden?: boolean;
  /** The answer is a whole page, and not only its data. */
  isDocument?: boolean;
}

/** The part of a page that every visitor gets alike. A preview's isn't kept, so that no visitor can get it. */
const partFor = <Part extends object>(
  { host = "", withHidden }: Asker,
  name: string,
  load: (host: string) => Promise<Part>,
) => (withHidden ? load(host) : keptPart(`${host} ${name}`, () => load(host)));

async function loadHomePart(host: string) {
  const site = await getSite();
  const { lead, rest, topics } = await renderForVisitors(site.homeArticle, host);
  return { group: undefined, lead: "", rest: lead + rest, topics, result: searchResultOf(HOME_RESULT, site) };
}

async function loadGroupPart(key: string, host: string) {
  const group = await findGroup(key);
  if (!group)
    throw key.startsWith(providerKeyOf(""))
      ? new AppError("notFound", "Sağlayıcı bulunamadı")
      : notFound(CATEGORY);
  const { slug, name, path } = group;
  const category = key === slug ? await getCategory(slug) : undefined;
  const article = category?.article ?? "";
  const isFromCatalogue = CATALOGUE.some(({ known }) => known.categories.includes(key));
  return {
    group: { key, name, path, heading: categoryHeading(name), isFromCatalogue },
    ...(await renderForVisitors(article, host)),
    result: searchResultOf(categoryResult(name, summaryOf(article)), category ?? {}),
  };
}

/** The rows of links above the grid. On a group's page the way to all games comes first, and then that group. */
async function loadChips(current: string | undefined, hasArticles: boolean) {
  const rowOf = (groups: Chip[]) =>
    groups.map(toChip).sort((a, b) => Number(b.path === current) - Number(a.path === current));
  const providers = await listProviderGroups();
  return {
    Kategoriler: [
      ...(current ? [{ path: pathOf("home"), name: "Tüm Oyunlar" }] : []),
      // The grid has no end that a visitor would reach, so the articles' list under it needs a way from here.
      ...(hasArticles ? [{ path: pathOf("pages"), name: FIXED_PAGES.pages }] : []),
      ...rowOf(await listCategoryGroups()),
    ],
    Sağlayıcılar: providers.length > 1 ? rowOf(providers) : [],
  };
}

/** What the home page or a group's shows, and its cache headers. Counts nothing. */
export async function loadHomePage(params: URLSearchParams, asker: Asker, key?: string) {
  const { copy, isDocument } = asker;
  const site = await getSite();
  const lineup = await getLineup();
  const draw = (slot: PageSlot) => drawPlace(lineup, slot, takeTicket(slot + copy));
  const { group, lead, rest, topics, result } = key
    ? await partFor(asker, `group ${key}`, (host) => loadGroupPart(key, host))
    : await partFor(asker, "home", loadHomePart);
  const latestPages = group ? [] : await suggestPages();
  const view = await loadGridView(params, key);
  const page = {
    view,
    group: group && { ...group, lead: toSend("giris", lead, isDocument) },
    result,
    chips: await loadChips(group?.path, latestPages.length > 0),
    latestPages,
    favorites: group ? [] : await favoriteTiles(),
    // Only the list's first page has the article.
    article: view.skipped ? undefined : toSend("yazi", rest, isDocument),
    verification: verificationTagsOf(site),
    banner: draw("home"),
    gridAds: Array.from({ length: GRID_DRAWS }, () => draw("grid")),
    splash: site.homeSplash ? await drawSplash(lineup, "homeSplash", `homeSplash${copy}`) : undefined,
  };
  return {
    page,
    headers: pageHeaders(
      ["visibleGames", "pages", ...topics],
      [page.banner, page.splash, ...page.gridAds],
      lineup,
    ),
  };
}

function resultOfGame(game: Game, chips: Chip[]) {
  const path = pathOf("game", game._id);
  return {
    ...searchResultOf(gameResult(game), game),
    path,
    image: pathOf("gameCard", game._id),
    trail: [...chips.slice(0, 1), { name: game.title, path }],
    subject: {
      "@type": "VideoGame",
      name: game.title,
      genre: ["Slot", ...chips.map(({ name }) => name)],
      datePublished: game.released ?? undefined,
      gamePlatform: "Web",
      isAccessibleForFree: true,
      typicalAgeRange: "18-",
    },
  };
}

async function loadGamePart(id: string, host: string, withHidden: boolean) {
  const game = await getGame(id, { withHidden });
  const { title, iframeUrl, description, isClosed } = game;
  const covers = coversOf(slugify(title), game.coverUrl);
  const chips = (await listCategoryGroups()).filter(({ slug }) => game.categories.includes(slug)).map(toChip);
  const provider = await findGroup(providerKeyOf(slugify(game.provider ?? "")));
  const rows = FACT_NAMES.filter((name) => String(game[name] ?? "") !== "").map((name) => [
    GAME_LABELS[name],
    describeValue(gameWords([]), name, game[name]),
    ...(name === "provider" && provider ? [provider.path] : []),
  ]);
  const { lead, rest, topics } = await renderForVisitors(game.article, host);
  return {
    game: { id, title, iframeUrl, description, isClosed, covers, chips },
    result: resultOfGame(game, chips),
    facts: { rows, hasRtp: game.rtp !== null, isFromCatalogue: findEntryOf(title, iframeUrl) !== undefined },
    html: lead + rest,
    topics,
    // Not their tiles, since 'Yeni' goes with time.
    similarIds: (await similarGames(id)).map((tile) => tile.id),
  };
}

/** A play invalidates nothing, so the count is read each time. */
const playsOf = async (id: string) =>
  (await selectGames().select("plays").where("id", "=", id).executeTakeFirst())?.plays ?? 0;

/** What a game's page shows, and its cache headers. */
export async function loadGamePage(id: string, asker: Asker) {
  const { copy, withHidden = false, isDocument } = asker;
  const site = await getSite();
  const lineup = await getLineup();
  const { game, result, facts, html, topics, similarIds } = await partFor(asker, `game ${id}`, (host) =>
    loadGamePart(id, host, withHidden),
  );
  const ticket = takeTicket(`banners${copy}`);
  const page = {
    game: { ...game, plays: await playsOf(id) },
    result,
    facts,
    article: toSend("yazi", html, isDocument),
    isPreview: withHidden,
    similar: await tilesOfIds(similarIds),
    topBanner: drawPlace(lineup, "gameTop", ticket),
    // This ticket is half the total weight from the top's, so shares stay exact and the two ads differ where possible.
    bottomBanner: drawPlace(lineup, "gameBottom", (ticket + 0.5) % 1),
    splash:
      site.gameSplash && !game.isClosed ? await drawSplash(lineup, "gameSplash", `splash${copy}`) : undefined,
  };
  // It depends only on the games that it shows. Otherwise each game that a job adds would invalidate every page.
  const games = [page.game, ...page.similar].map((game) => `game:${game.id}` as const);
  return {
    page,
    headers: pageHeaders([...games, ...topics], [page.topBanner, page.bottomBanner, page.splash], lineup),
  };
}

/** The operator's pages have the banner that the home page has. */
async function withBanner<Page extends object>(page: Page, topics: Topic[], copy: string) {
  const lineup = await getLineup();
  const banner = drawPlace(lineup, "home", takeTicket(`home${copy}`));
  return { page: { ...page, banner }, headers: pageHeaders(topics, [banner], lineup) };
}

async function loadOwnPart(id: string, host: string, withHidden: boolean) {
  const page = await getPage(id);
  if (!withHidden && !isShown(page)) throw notFound(PAGE);
  const { title, article, publishedAt, updatedAt } = page;
  const path = pathOf("page", id);
  const result = {
    ...searchResultOf(pageResult(title, summaryOf(article)), page),
    path,
    image: picturesOf(article).length > 0 ? pathOf("pageCard", id) : undefined,
    trail: [
      { name: FIXED_PAGES.pages, path: pathOf("pages") },
      { name: title, path },
    ],
    subject: { "@type": "Article", headline: title, datePublished: publishedAt, dateModified: updatedAt },
  };
  const { lead, rest, topics } = await renderForVisitors(article, host);
  return {
    title,
    result,
    // A page in the footer, such as one about the site, is no news.
    day: page.inFooter ? undefined : formatDay(dayOf(Date.parse(publishedAt ?? "") || Date.now())),
    html: lead + rest,
    topics,
  };
}

export async function loadOwnPage(id: string, asker: Asker) {
  const { copy, withHidden = false, isDocument } = asker;
  const { html, topics, ...part } = await partFor(asker, `page ${id}`, (host) =>
    loadOwnPart(id, host, withHidden),
  );
  const shown = {
    ...part,
    article: toSend("yazi", html, isDocument),
    isPreview: withHidden,
    otherPages: await suggestPages(id),
    games: await fallbackTiles(),
  };
  return withBanner(shown, ["pages", "visibleGames", ...topics], copy);
}

const LISTED_PAGES = 20;

/** The pages that come after the one whose id is `after`. */
export async function loadPageList(after: string, copy: string) {
  const all = [...(await getShownPages()).values()];
  const start = all.findIndex(({ id }) => id === after) + 1;
  const some = all.slice(start, start + LISTED_PAGES);
  const next = start + LISTED_PAGES < all.length ? some.at(-1)?.id : undefined;
  return withBanner({ pages: await teasersOf(some), next, isFirst: start === 0 }, ["pages"], copy);
}

export type GamePage = Awaited<ReturnType<typeof loadGamePage>>["page"];
