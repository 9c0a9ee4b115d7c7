import { sql } from "kysely";
import { db } from "~db/store";
import { eachOf } from "~db/tables";
import { change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { changeOf } from "~/features/items/items.server";
import { AppError } from "~/lib/http/errors";
import { GAME } from "./game";
import { getGame, selectGames } from "./games.server";

/** Favourites in the order of 'Popüler Oyunlar', hidden ones too. */
export const favoritesInOrder = (reader = db) =>
  selectGames(reader)
    .where("is_favorite", "=", 1)
    .orderBy("favorite_place")
    .orderBy("batch", "desc")
    .orderBy("seq");

/** Moves a favourite to a place, counted from 1. */
export const moveFavorite = (actor: Actor, id: string, place: number) =>
  change(actor, async ({ writer, record }) => {
    const { title, isFavorite } = await getGame(id, { withHidden: true }, writer);
    if (!isFavorite) throw new AppError("conflict", `"${title}" artık favori değil`);
    const before = (await favoritesInOrder(writer).select("id").execute()).map((game) => game.id);
    const after = before.filter((other) => other !== id).toSpliced(place - 1, 0, id);
    const from = { place: before.indexOf(id) + 1 };
    const to = { place: after.indexOf(id) + 1 };
    if (to.place === from.place) return;
    await sql`update games set favorite_place = key + 1 from ${eachOf(after)} where games.id = value`.execute(
      writer,
    );
    record({ ...changeOf(GAME, "changed", { id, name: title }, to, from), invalidates: ["visibleGames"] });
  });
