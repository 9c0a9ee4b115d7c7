import type { Selectable } from "kysely";
import { db } from "~db/connection";
import type { GamesTable } from "~db/tables";
import type { Writer } from "~db/write";
import { onCoverHost, onGameHost } from "~/features/catalogue/catalogue.server";
import { AppError, fieldError } from "~/lib/errors";
import { fold } from "~/lib/fold";
import { log } from "~/lib/log.server";
import { newId } from "~/lib/random.server";
import { edit } from "~/lib/revision.server";
import { GAME_MESSAGES, type Game } from "./game";
import { parseGameChanges, parseNewGame, type GameFields } from "./schema.server";

export const gameNotFound = () => new AppError("notFound", GAME_MESSAGES.notFound);

export const toGame = (row: Selectable<GamesTable>): Game => ({
  _id: row.id,
  title: row.title,
  coverUrl: onCoverHost(row.cover_url),
  iframeUrl: onGameHost(row.iframe_url),
  description: row.description,
  plays: row.plays,
  isFavorite: Boolean(row.is_favorite),
  isHidden: Boolean(row.is_hidden),
  createdAt: new Date(row.created_at).toISOString(),
  updatedAt: new Date(row.updated_at).toISOString(),
});

export const toColumns = (game: GameFields) => ({
  title: game.title,
  title_key: fold(game.title),
  cover_url: game.coverUrl,
  iframe_url: game.iframeUrl,
  description: game.description,
  is_favorite: Number(game.isFavorite),
  is_hidden: Number(game.isHidden),
  updated_at: Date.now(),
});

/** Newest first. */
export async function listGames({ withHidden }: { withHidden: boolean }) {
  const rows = await db
    .selectFrom("games")
    .selectAll()
    .$if(!withHidden, (query) => query.where("is_hidden", "=", 0))
    .orderBy("batch", "desc")
    .orderBy("seq")
    .execute();
  return rows.map(toGame);
}

export async function getGame(id: string, { withHidden }: { withHidden: boolean }, reader = db) {
  const row = await reader.selectFrom("games").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row || (row.is_hidden && !withHidden)) throw gameNotFound();
  return toGame(row);
}

export async function findGameIdByTitle(title: string, reader = db) {
  const row = await reader
    .selectFrom("games")
    .select("id")
    .where("title_key", "=", fold(title))
    .executeTakeFirst();
  return row?.id;
}

async function refuseTakenTitle(writer: Writer, title: string, ownId?: string) {
  const holder = await findGameIdByTitle(title, writer);
  if (holder && holder !== ownId) throw fieldError("title", "Bu adla bir oyun zaten var", "conflict");
}

/** Games that share a batch are listed together, in the order that they were inserted. */
export async function nextBatch(reader = db) {
  const newest = await reader
    .selectFrom("games")
    .select("batch")
    .orderBy("batch", "desc")
    .limit(1)
    .executeTakeFirst();
  return (newest?.batch ?? 0) + 1;
}

/** For a caller's own transaction. The game must have come from `parseNewGame`. */
export async function insertGame(writer: Writer, game: GameFields, batch: number) {
  await refuseTakenTitle(writer, game.title);
  const row = await writer
    .insertInto("games")
    .values({ ...toColumns(game), id: newId(), batch, created_at: Date.now() })
    .returningAll()
    .executeTakeFirstOrThrow();
  return toGame(row);
}

async function changeGame(writer: Writer, id: string, changes: Partial<GameFields>) {
  const game = { ...(await getGame(id, { withHidden: true }, writer)), ...changes };
  await refuseTakenTitle(writer, game.title, id);
  const row = await writer
    .updateTable("games")
    .set(toColumns(game))
    .where("id", "=", id)
    .returningAll()
    .executeTakeFirstOrThrow();
  return toGame(row);
}

export async function createGame(input: unknown) {
  const fields = parseNewGame(input);
  const game = await edit(async (writer) => insertGame(writer, fields, await nextBatch(writer)));
  log.info({ id: game._id, title: game.title }, "game added");
  return game;
}

/** Changes the fields that were sent, and no others. */
export async function updateGame(id: string, input: unknown) {
  const changes = parseGameChanges(input);
  const game = await edit((writer) => changeGame(writer, id, changes));
  log.info({ id, fields: Object.keys(changes) }, "game changed");
  return game;
}

/** Changes all of the games, or none. */
export async function updateGames(ids: string[], input: unknown) {
  const changes = parseGameChanges(input);
  await edit(async (writer) => {
    for (const id of ids) await changeGame(writer, id, changes);
  });
  log.info({ ids, fields: Object.keys(changes) }, "games changed");
}

/** Returns how many there were. Their past days stay in the reports, under their last titles. */
export async function deleteGames(ids: string[]) {
  const deleted = await edit(async (writer) => {
    const rows = await writer.deleteFrom("games").where("id", "in", ids).returning(["id", "title"]).execute();
    if (rows.length > 0) await writer.insertInto("deleted_games").values(rows).execute();
    return rows;
  });
  if (deleted.length > 0) log.info({ games: deleted }, "games deleted");
  return deleted.length;
}
