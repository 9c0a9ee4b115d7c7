import { sql } from "kysely";
import { LRUCache } from "lru-cache";
import { hash } from "node:crypto";
import { addressesOf, CATALOGUE, onCoverHost } from "~/features/catalogue/catalogue.server";
import { selectGames } from "~/features/games/games.server";
import { GAMES_AT_A_STRETCH, getVisibleGames, type VisibleGame } from "~/features/games/visible-games.server";
import { PUBLISHED_AT, whereShown } from "~/features/items/publishing.server";
import { GRID_PAGE_SIZE } from "~/lib/constants";
import { slugOfFolded } from "~/lib/input/fold";
import { pageNumber } from "~/lib/http/search-params";
import { cached } from "~/lib/runtime/cache.server";
import { findGroup } from "./groups.server";
import { gridQueryOf, type GridView, type Listing, type GridQuery } from "./grid-view";
import { toTile } from "./related.server";
import { searchGames } from "./search.server";

/**
 * A cursor names a place in the order rather than a page number, so that paging neither repeats nor skips
 * a game when others are added, deleted or played meanwhile.
 */
interface Order {
  games: VisibleGame[];
  cursorOf(game: VisibleGame): string;
  /** The index of the first game past the cursor. */
  start(): number;
  suggestions?: VisibleGame[];
}

async function searchOrder(term: string, cursor: string): Promise<Order> {
  const { firstAfter, ...found } = await searchGames(term);
  return { ...found, start: () => firstAfter(cursor) };
}

/** The home page's grid leaves out the favourites, which have their own row above it. */
async function newestOrder(cursor: string, category?: VisibleGame[]): Promise<Order> {
  const [batch = 0, seq = 0] = cursor.split("-").map(Number);
  const games = category ?? (await getVisibleGames()).others;
  return {
    games,
    cursorOf: (game) => `${game.batch}-${game.seq}`,
    start: () => games.findIndex((game) => game.batch < batch || (game.batch === batch && game.seq > seq)),
  };
}

const compareTitles = new Intl.Collator("tr").compare;
const gamesByTitle = cached(getVisibleGames, ({ games }) =>
  games
    // Sorting by key first gives nearly the right order, which cuts the slow collator's work to a tenth.
    .toSorted((a, b) => (a.key < b.key ? -1 : 1))
    .sort((a, b) => compareTitles(a.title, b.title)),
);

function within(category: VisibleGame[] | undefined, games: VisibleGame[]) {
  const ids = category && new Set(category.map(({ id }) => id));
  return ids ? games.filter(({ id }) => ids.has(id)) : games;
}

async function titleOrder(cursor: string, category?: VisibleGame[]): Promise<Order> {
  const games = within(category, await gamesByTitle());
  return {
    games,
    cursorOf: (game) => game.title,
    start: () => games.findIndex((game) => compareTitles(game.title, cursor) > 0),
  };
}

/** Plays keep reordering the games, so a visitor pages through the ranking that their first page had. */
const getRankingsInUse = cached(
  [],
  () => new LRUCache<string, string>({ maxSize: 4_000_000, sizeCalculation: (ids) => ids.length + 1 }),
);

const thisMinute = () => Math.floor(Date.now() / 60_000);

/** The ids of all games, the most played first, with commas between them. */
async function loadRanking() {
  const ranking = sql<string | null>`group_concat(id order by plays desc, batch desc, seq)`;
  const { ids, count } = await selectGames()
    .select([ranking.as("ids"), sql<number>`count(*)`.as("count")])
    .executeTakeFirstOrThrow();
  return { ids: ids ?? "", count, minute: thisMinute() };
}

/** Ranking reads every game's row, while all other visitors wait. So a very large library is ranked only once a minute. */
const getRanking = cached([], loadRanking, {
  isCurrent: ({ count, minute }) => count > GAMES_AT_A_STRETCH && minute === thisMinute(),
});

async function playedOrder(cursor: string, category?: VisibleGame[]): Promise<Order> {
  const [wantedName = "", lastId = ""] = cursor.split(/-(.*)/);
  const rankings = await getRankingsInUse();
  const ranking = rankings.get(wantedName) ?? (await getRanking()).ids;
  const name = hash("sha1", ranking).slice(0, 10);
  rankings.set(name, ranking);

  const ids = ranking.split(",");
  const { byId } = await getVisibleGames();
  const visibleOf = (ids: string[]) =>
    within(
      category,
      ids.map((id) => byId.get(id)).filter((game) => game !== undefined),
    );
  return {
    games: visibleOf(ids),
    cursorOf: (game) => `${name}-${game.id}`,
    start: () => visibleOf(ids.slice(0, ids.indexOf(lastId) + 1)).length,
  };
}

type Rated = Pick<VisibleGame, "rtp" | "key">;
/** Games whose RTP isn't known come last. */
const byRtp = (a: Rated, b: Rated) =>
  (b.rtp ?? 0) - (a.rtp ?? 0) || (a.key < b.key ? -1 : Number(a.key > b.key));
const gamesByRtp = cached(getVisibleGames, ({ games }) => games.toSorted(byRtp));

async function rtpOrder(cursor: string, category?: VisibleGame[]): Promise<Order> {
  const [rtp, key = ""] = cursor.split(/-(.*)/);
  const games = within(category, await gamesByRtp());
  return {
    games,
    cursorOf: (game) => `${game.rtp ?? 0}-${game.key}`,
    start: () => games.findIndex((game) => byRtp(game, { rtp: Number(rtp), key }) > 0),
  };
}

const ORDERS = { newest: newestOrder, played: playedOrder, rtp: rtpOrder, az: titleOrder };

/** One page of the grid. A search looks through every game, also from a group's page. `category` is a group's key. */
export async function getListing(
  { term, sort, after }: GridQuery & { after: string },
  category?: string,
): Promise<Listing> {
  const inCategory = category ? ((await findGroup(category))?.games ?? []) : undefined;
  const order = term ? await searchOrder(term, after) : await ORDERS[sort](after, inCategory);
  const { games } = order;

  const start = after ? order.start() : 0;
  const page = start < 0 ? [] : games.slice(start, start + GRID_PAGE_SIZE);
  const last = page.at(-1);
  return {
    tiles: page.map(toTile),
    total: games.length,
    next: last && last !== games.at(-1) ? order.cursorOf(last) : undefined,
    suggestions: order.suggestions?.map(toTile),
  };
}

/** The grid that an address's query asks for. */
export async function loadGridView(params: URLSearchParams, category?: string): Promise<GridView> {
  const query = gridQueryOf(params);
  const after = params.get("after") ?? "";
  const skipped = after ? pageNumber(params.get("skipped")) : 0;
  return { ...query, skipped, listing: await getListing({ ...query, after }, category) };
}

export const favoriteTiles = async () => (await getVisibleGames()).favorites.map(toTile);

/** The games with these ids that are still there to play, in the order given. */
export async function tilesOfIds(ids: string[]) {
  const { byId } = await getVisibleGames();
  return [...new Set(ids)].flatMap((id) => byId.get(id) ?? []).map(toTile);
}

/** The oldest game with this slug as its id or its title's, or else a catalogue game that was renamed, by its cover. */
export async function findGameIdBySlug(slug: string) {
  const { withPages } = await getVisibleGames();
  const games = [...withPages.values()];
  const hasSlug = ({ key }: { key: string }) => slugOfFolded(key) === slug;
  const entry = CATALOGUE.find(hasSlug);
  const cover = entry && addressesOf(entry.symbol).coverUrl;
  // Hidden games count too, so that no other game takes over their address.
  const holders = selectGames()
    .select("id")
    .where("id", "in", [slug, ...games.filter(hasSlug).map(({ id }) => id)]);
  const [oldest] = await holders.orderBy("created_at").orderBy("seq").execute();
  const found = oldest ?? games.find((game) => onCoverHost(game.cover_url) === cover);
  return found && withPages.get(found.id)?.id;
}

/** When each visible game was last edited, the latest first. */
export const listGameDates = () =>
  selectGames()
    .select(["id", "is_no_index", sql<number>`max(updated_at, ${PUBLISHED_AT})`.as("updatedAt")])
    .where(whereShown())
    .orderBy("updatedAt", "desc")
    .execute();
