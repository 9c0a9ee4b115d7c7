import { remembered } from "~/lib/freshness.server";
import { gamesInOrder } from "./games.server";

export type ShelfGame = Awaited<ReturnType<typeof loadGames>>[number];

const loadGames = () =>
  gamesInOrder()
    .select(["id", "title", "title_key as key", "cover_url", "is_favorite", "batch", "seq"])
    .where("is_hidden", "=", 0)
    .execute();

/** The games that visitors may see, newest first, in memory: browsing and searching run no query. */
export const getShelf = remembered("shelf", async () => {
  const games = await loadGames();
  return {
    games,
    byId: new Map(games.map((game) => [game.id, game])),
    favorites: games.filter((game) => game.is_favorite),
    others: games.filter((game) => !game.is_favorite),
  };
});
