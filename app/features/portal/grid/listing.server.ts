import { LRUCache } from "lru-cache";
import { hash } from "node:crypto";
import { db } from "~db/connection";
import { addressesOf, CATALOGUE, onCoverHost } from "~/features/catalogue/catalogue.server";
import { gamesInOrder } from "~/features/games/games.server";
import { getShelf, type ShelfGame } from "~/features/games/shelf.server";
import { GRID_PAGE_SIZE } from "~/lib/constants";
import { fold, slugOfFolded } from "~/lib/fold";
import { remembered } from "~/lib/freshness.server";
import { oneOf, pageNumber, searchTerm } from "~/lib/search-params";
import { MAX_RECENT_GAMES, SORTS, type GridView, type Listing, type Sort } from "./grid-view";
import { nearMisses, toTile } from "./related.server";

/**
 * A cursor names a place in the order rather than a page number, so that paging neither repeats nor skips
 * a game when others are added, deleted or played meanwhile.
 */
interface Order {
  games: ShelfGame[];
  cursorOf(game: ShelfGame): string;
  isPastCursor(game: ShelfGame): boolean;
}

async function newestOrder(cursor: string): Promise<Order> {
  const [batch = 0, seq = 0] = cursor.split("-").map(Number);
  return {
    games: (await getShelf()).games,
    cursorOf: (game) => `${game.batch}-${game.seq}`,
    isPastCursor: (game) => game.batch < batch || (game.batch === batch && game.seq > seq),
  };
}

const compareTitles = new Intl.Collator("tr").compare;
const gamesByTitle = remembered("shelf", async () =>
  (await getShelf()).games.toSorted((a, b) => compareTitles(a.title, b.title)),
);

const titleOrder = async (cursor: string): Promise<Order> => ({
  games: await gamesByTitle(),
  cursorOf: (game) => game.title,
  isPastCursor: (game) => compareTitles(game.title, cursor) > 0,
});

/** Plays keep reordering the games, so a visitor pages through the ranking that their first page had. */
const rankings = new LRUCache<string, string>({
  maxSize: 4_000_000,
  sizeCalculation: (ids) => ids.length + 1,
});

async function currentRanking() {
  const games = await gamesInOrder().select(["id", "plays"]).execute();
  return games
    .sort((a, b) => b.plays - a.plays)
    .map(({ id }) => id)
    .join();
}

async function playedOrder(cursor: string): Promise<Order> {
  const [wantedName = "", lastId = ""] = cursor.split("-");
  const ranking = rankings.get(wantedName) ?? (await currentRanking());
  const name = hash("sha1", ranking).slice(0, 10);
  rankings.set(name, ranking);

  const ids = ranking.split(",");
  const rest = new Set(ids.slice(ids.indexOf(lastId) + 1));
  const { byId } = await getShelf();
  return {
    games: ids.flatMap((id) => byId.get(id) ?? []),
    cursorOf: (game) => `${name}-${game.id}`,
    isPastCursor: (game) => rest.has(game.id),
  };
}

const ORDERS = { newest: newestOrder, played: playedOrder, az: titleOrder };

/** One page of the grid. Favourites have their own row, so only a search includes them. */
export async function getListing({
  term,
  sort,
  after,
}: {
  term: string;
  sort: Sort;
  after: string;
}): Promise<Listing> {
  const wanted = fold(term);
  const order = await ORDERS[sort](after);
  const matches = order.games.filter((game) => (wanted ? game.key.includes(wanted) : !game.is_favorite));
  if (wanted && matches.length === 0) return { tiles: [], total: 0, suggestions: await nearMisses(wanted) };

  const start = after ? matches.findIndex(order.isPastCursor) : 0;
  const page = start < 0 ? [] : matches.slice(start, start + GRID_PAGE_SIZE);
  const last = page.at(-1);
  return {
    tiles: page.map(toTile),
    total: matches.length,
    next: last && last !== matches.at(-1) ? order.cursorOf(last) : undefined,
  };
}

/** The grid that an address's query asks for. */
export async function loadGridView(params: URLSearchParams): Promise<GridView> {
  const term = searchTerm(params.get("q")).trim();
  const sort = oneOf(SORTS, params.get("sort")) ?? "newest";
  const after = params.get("after") ?? "";
  const skipped = after ? pageNumber(params.get("skipped")) : 0;
  return { term, sort, skipped, listing: await getListing({ term, sort, after }) };
}

export const favoriteTiles = async () => (await getShelf()).favorites.map(toTile);

/** The games with these ids that are still there to play, in the order given. */
export async function listingOfIds(ids: string[]): Promise<Listing> {
  const { byId } = await getShelf();
  const tiles = [...new Set(ids)]
    .slice(0, MAX_RECENT_GAMES)
    .flatMap((id) => byId.get(id) ?? [])
    .map(toTile);
  return { tiles, total: tiles.length };
}

/** By the slug of its title or, for a catalogue game that was renamed, by its cover. */
export async function findGameIdBySlug(slug: string) {
  const { games } = await getShelf();
  const hasSlug = ({ key }: { key: string }) => slugOfFolded(key) === slug;
  const entry = CATALOGUE.find(hasSlug);
  const cover = entry && addressesOf(entry.symbol).coverUrl;
  return (games.find(hasSlug) ?? games.find((game) => onCoverHost(game.cover_url) === cover))?.id;
}

/** When each visible game was last edited, the latest first. */
export const listGameDates = () =>
  db
    .selectFrom("games")
    .select(["id", "updated_at as updatedAt"])
    .where("is_hidden", "=", 0)
    .orderBy("updated_at", "desc")
    .execute();
