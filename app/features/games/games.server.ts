import type { Selectable } from "kysely";
import { db } from "~db/connection";
import { toFlag, type GamesTable, type Whole } from "~db/tables";
import type { Writer } from "~db/write";
import { onCoverHost, onGameHost } from "~/features/catalogue/catalogue.server";
import { change, type Change, type ChangedItem } from "~/features/history/change.server";
import type { Action, Actor } from "~/features/history/history";
import { putInTrash, takeFromTrash, type TrashChoice } from "~/features/trash/trash.server";
import { AppError, fieldError } from "~/lib/errors";
import { fold } from "~/lib/fold";
import type { Topic } from "~/lib/freshness.server";
import { newId } from "~/lib/random.server";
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

/** A field that isn't given has no value here, and an update leaves its column alone. */
export const toColumns = (game: Partial<GameFields>) => ({
  title: game.title,
  title_key: game.title && fold(game.title),
  cover_url: game.coverUrl,
  iframe_url: game.iframeUrl,
  description: game.description,
  is_favorite: toFlag(game.isFavorite),
  is_hidden: toFlag(game.isHidden),
  updated_at: Date.now(),
});

export const toNewRow = (game: GameFields) => ({
  ...(toColumns(game) as Whole<ReturnType<typeof toColumns>>),
  id: newId(),
});

const SHELF_FIELDS = ["title", "coverUrl", "isFavorite", "isHidden"];

/** What history and the caches are told of a game. */
export function gameItem(action: Action, id: string, name: string, to?: object, from?: Game): ChangedItem {
  const movesShelf = action !== "changed" || SHELF_FIELDS.some((field) => to && field in to);
  const outdates: Topic[] = movesShelf ? ["games", "shelf", `game:${id}`] : ["games", `game:${id}`];
  return { kind: "game", id, name, action, to, from, outdates };
}

/** The site's order: newest first, and within a batch as they were added. */
export const gamesInOrder = () => db.selectFrom("games").orderBy("batch", "desc").orderBy("seq");

export async function getGame(id: string, { withHidden }: { withHidden: boolean }, reader = db) {
  const row = await reader.selectFrom("games").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row || (row.is_hidden && !withHidden)) throw gameNotFound();
  return toGame(row);
}

async function findGameIdByTitle(title: string, reader = db) {
  return (await reader.selectFrom("games").select("id").where("title_key", "=", fold(title)).execute())[0]
    ?.id;
}

async function refuseTakenTitle(writer: Writer, title: string, ownId?: string) {
  const holder = await findGameIdByTitle(title, writer);
  if (holder && holder !== ownId) throw fieldError("title", "Bu adla bir oyun zaten var", "conflict");
}

/** Games that share a batch are listed together, in the order that they were inserted. */
export async function nextBatch(reader = db) {
  const newest = await reader.selectFrom("games").select(db.fn.max("batch").as("batch")).executeTakeFirst();
  return (newest?.batch ?? 0) + 1;
}

/** For a caller's own change. The game must have come from `parseNewGame`. */
export async function insertGame({ writer, record }: Change, game: GameFields, batch: number) {
  await refuseTakenTitle(writer, game.title);
  const row = await writer
    .insertInto("games")
    .values({ ...toNewRow(game), batch, created_at: Date.now() })
    .returningAll()
    .executeTakeFirstOrThrow();
  record(gameItem("added", row.id, row.title, game));
  return toGame(row);
}

export async function createGame(actor: Actor, input: unknown) {
  const game = parseNewGame(input);
  return change(actor, async (transaction) =>
    insertGame(transaction, game, await nextBatch(transaction.writer)),
  );
}

/** Reads and writes in one transaction, so that two changes at once both take effect. */
export function changeGames(actor: Actor, ids: string[], changesTo: (stored: Game) => unknown) {
  return change(actor, async ({ writer, record }) => {
    let changedCount = 0;
    for (const id of ids) {
      const stored = await getGame(id, { withHidden: true }, writer);
      const changes = parseGameChanges(stored, changesTo(stored));
      if (Object.keys(changes).length === 0) continue;
      if (changes.title) await refuseTakenTitle(writer, changes.title, id);
      await writer.updateTable("games").set(toColumns(changes)).where("id", "=", id).execute();
      record(gameItem("changed", id, changes.title ?? stored.title, changes, stored));
      changedCount++;
    }
    return changedCount;
  });
}

/** Changes the fields that were sent, and no others. */
export async function updateGame(actor: Actor, id: string, input: unknown) {
  await changeGames(actor, [id], () => input);
  return getGame(id, { withHidden: true });
}

/** They go to the trash. Their past days stay in the reports, under their last titles. */
export const deleteGames = (actor: Actor, ids: string[]) =>
  change(actor, async (transaction) => {
    const { writer, record } = transaction;
    const rows = await writer.deleteFrom("games").where("id", "in", ids).returningAll().execute();
    for (const { id, title } of rows) {
      await writer.insertInto("deleted_games").values({ id, title }).execute();
      record(gameItem("deleted", id, title));
    }
    return putInTrash(
      transaction,
      "game",
      rows.map((row) => ({ id: row.id, name: row.title, row })),
    );
  });

/** Brings all of them back as they were, or none. Returns their titles. */
export const recoverGames = (actor: Actor, choice: TrashChoice) =>
  change(actor, async (transaction) => {
    const { writer, record } = transaction;
    const games = await takeFromTrash<Selectable<GamesTable>>(transaction, "game", choice);
    for (const { id, name, row } of games) {
      if (await findGameIdByTitle(name, writer))
        throw new AppError(
          "conflict",
          `"${name}" adını artık başka bir oyun kullanıyor. Önce onun adını değiştirin ya da onu silin.`,
        );
      await writer.insertInto("games").values(row).execute();
      await writer.deleteFrom("deleted_games").where("id", "=", id).execute();
      record(gameItem("recovered", id, name));
    }
    return games.map(({ name }) => name);
  });
