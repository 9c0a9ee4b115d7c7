import { sql, type Insertable, type Selectable } from "kysely";
import { db } from "~db/connection";
import { fromLines, toFlag, toLines, type GamesTable, type Whole } from "~db/tables";
import type { Writer } from "~db/write";
import { onCoverHost, onGameHost } from "~/features/catalogue/catalogue.server";
import { factsOf } from "~/features/catalogue/facts";
import { change, type Change, type ChangedItem } from "~/features/history/change.server";
import type { Action, Actor } from "~/features/history/history";
import { putInTrash, takeFromTrash, type TrashChoice } from "~/features/trash/trash.server";
import { chunksOf } from "~/lib/runtime/chunks";
import { AppError, fieldError } from "~/lib/http/errors";
import { fold } from "~/lib/input/fold";
import type { Topic } from "~/lib/runtime/freshness.server";
import { newId } from "~/lib/runtime/random.server";
import { refuseUnknownCategories } from "./categories/categories.server";
import { GAME_MESSAGES, type Game } from "./game";
import { loadOldAddresses, refuseTakenAddresses } from "./old-addresses.server";
import { parseGameChanges, parseNewGame, type GameFields } from "./schema.server";
import { shortSlugOf, takeFreeSlug } from "./slugs";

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
  categories: fromLines(row.categories),
  nicknames: fromLines(row.nicknames),
  oldAddresses: fromLines(row.old_addresses),
  ...factsOf(row),
  article: row.article,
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
  // A new favourite goes ahead of those that were put in order.
  favorite_place: game.isFavorite === undefined ? undefined : 0,
  is_hidden: toFlag(game.isHidden),
  categories: toLines(game.categories),
  nicknames: toLines(game.nicknames),
  old_addresses: toLines(game.oldAddresses),
  rtp: game.rtp,
  reels: game.reels,
  rows: game.rows,
  pays: game.pays,
  ways: game.ways,
  released: game.released,
  article: game.article,
  updated_at: Date.now(),
});

/** /api/games/ has a call of this name. */
const RESERVED_IDS = ["gpt-description"];

/** An import of twins such as "Nar" and "Nar!" says which was nar-2, so that the same file finds each again. */
export type NewGame = GameFields & { formerId?: string };

/** Each gets its title's slug as its id, unless a game has that or ever had it. */
export async function toNewRows(writer: Writer, games: NewGame[]) {
  const slugs = games.map(({ title, formerId }) => {
    const slug = shortSlugOf(title, `oyun-${newId().slice(0, 6)}`);
    return formerId?.replace(/-\d{1,6}$/, "") === slug ? formerId : slug;
  });
  // Each slug, and whatever follows it with a hyphen and a number.
  const alike = (
    table: string,
  ) => sql`select ${sql.id(table, "id")} from json_each(${JSON.stringify([...new Set(slugs)])})
    cross join ${sql.id(table)} on ${sql.id(table, "id")} >= value and ${sql.id(table, "id")} < value || '-:'`;
  const { rows } = await sql<{ id: string }>`${alike("games")} union all ${alike("deleted_games")}`.execute(
    writer,
  );
  const taken = new Set([...RESERVED_IDS, ...rows.map(({ id }) => id)]);
  return games.map((game, index) => ({
    ...(toColumns(game) as Whole<ReturnType<typeof toColumns>>),
    id: takeFreeSlug(slugs[index] ?? "", taken),
  }));
}

const SHELF_FIELDS = [
  "title",
  "coverUrl",
  "isFavorite",
  "isHidden",
  "place",
  "categories",
  "nicknames",
  "oldAddresses",
];

/** What history and the caches are told of a game. */
export function gameItem(action: Action, id: string, name: string, to?: object, from?: object): ChangedItem {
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

async function refuseConflicts(
  writer: Writer,
  { title, categories, oldAddresses }: Partial<GameFields>,
  id?: string,
) {
  const holder =
    title &&
    (await writer.selectFrom("games").select("id").where("title_key", "=", fold(title)).executeTakeFirst());
  if (holder && holder.id !== id) throw fieldError("title", GAME_MESSAGES.titleTaken, "conflict");
  await refuseUnknownCategories(categories, writer);
  await refuseTakenAddresses(oldAddresses, { kind: "game", id }, writer);
}

/** Games that share a batch are listed together, in the order that they were inserted. */
export async function nextBatch(reader = db) {
  const newest = await reader.selectFrom("games").select(db.fn.max("batch").as("batch")).executeTakeFirst();
  return (newest?.batch ?? 0) + 1;
}

export const GAMES_PER_QUERY = 250;

/** In one statement, and in their order. Leaves out a game whose title is taken, and returns the others. */
export async function insertRows(writer: Writer, rows: Insertable<GamesTable>[]) {
  const columns = Object.keys(rows[0] ?? {});
  const inserted = await sql<{ id: string; title: string }>`
    insert into games (${sql.join(columns.map(sql.ref))})
    select ${sql.join(columns.map((column) => sql`value ->> ${sql.lit(column)}`))}
    from json_each(${JSON.stringify(rows)}) where true order by key
    on conflict (title_key) do nothing returning id, title`.execute(writer);
  return inserted.rows;
}

/** For a caller's own change. The game must have come from `parseNewGame`. */
export async function insertGame({ writer, record }: Change, game: GameFields, batch: number) {
  await refuseConflicts(writer, game);
  const rows = await toNewRows(writer, [game]);
  const row = await writer
    .insertInto("games")
    .values(rows.map((row) => ({ ...row, batch, created_at: Date.now() })))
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
      await refuseConflicts(writer, changes, id);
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
    await sql`insert into deleted_games (id, title)
      select value ->> 0, value ->> 1 from json_each(${JSON.stringify(rows.map(({ id, title }) => [id, title]))})`.execute(
      writer,
    );
    for (const { id, title } of rows) record(gameItem("deleted", id, title));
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
    const targets = await loadOldAddresses(writer);
    for (const { id, row } of games)
      await refuseTakenAddresses(fromLines(row.old_addresses), { kind: "game", id }, writer, targets);
    for (const chunk of chunksOf(games, GAMES_PER_QUERY)) {
      const rows = chunk.map(({ row }) => row);
      const keys = rows.map(({ title_key }) => title_key);
      const [twin] = await writer
        .selectFrom("games")
        .select("title_key")
        .where("title_key", "in", keys)
        .execute();
      if (twin)
        throw new AppError(
          "conflict",
          `"${rows[keys.indexOf(twin.title_key)]?.title}" adını artık başka bir oyun kullanıyor. Önce onun adını değiştirin ya da onu silin.`,
        );
      await insertRows(writer, rows);
      await writer
        .deleteFrom("deleted_games")
        .where(
          "id",
          "in",
          rows.map(({ id }) => id),
        )
        .execute();
    }
    for (const { id, name } of games) record(gameItem("recovered", id, name));
    return games.map(({ name }) => name);
  });
