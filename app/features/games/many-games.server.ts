// Thousands of games at a time. A query for each would keep visitors waiting for seconds.
import { sql } from "kysely";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { db } from "~db/connection";
import { change, type Change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { chunksOf } from "~/lib/runtime/chunks";
import { fold } from "~/lib/input/fold";
import { differences } from "~/lib/input/validation.server";
import type { Game } from "./game";
import {
  gameItem,
  GAMES_PER_QUERY,
  gamesInOrder,
  insertRows,
  toColumns,
  toGame,
  toNewRows,
  type NewGame,
} from "./games.server";
import type { GameFields } from "./schema.server";

/** The games that have one of these values in a column, by that value. */
export async function findGamesBy(column: "id" | "title_key", values: string[], reader = db) {
  const rows = await reader.selectFrom("games").selectAll().where(column, "in", values).execute();
  return new Map(rows.map((row) => [row[column], toGame(row)]));
}

/** Every game in the site's order, a few at a time. An edit meanwhile neither repeats nor skips one. */
export async function* allGamesInChunks() {
  const seqs = (await gamesInOrder().select("seq").execute()).map(({ seq }) => seq);
  for (const chunk of chunksOf(seqs, GAMES_PER_QUERY)) {
    await letOthersRun();
    yield (await gamesInOrder().selectAll().where("seq", "in", chunk).execute()).map(toGame);
  }
}

/** Leaves out a game whose title is taken. History gets only their names. */
export async function insertManyGames({ writer, record }: Change, games: NewGame[], batch: number) {
  for (const chunk of chunksOf(games, GAMES_PER_QUERY)) {
    const rows = (await toNewRows(writer, chunk)).map((row) => ({
      ...row,
      batch,
      created_at: row.updated_at,
    }));
    for (const { id, title } of await insertRows(writer, rows)) record(gameItem("added", id, title));
  }
}

/** The fields must have come from `parseGameChanges`. */
export type GameChange = { id: string; fields: Partial<GameFields> };

async function writeChanges(
  { writer, record }: Change,
  changes: { game: Game; fields: GameChange["fields"] }[],
) {
  if (changes.length === 0) return;
  // A column that is null is cleared, and one that isn't given is left out of the JSON.
  const rows: object[] = JSON.parse(
    JSON.stringify(changes.map(({ game, fields }) => ({ id: game._id, ...toColumns(fields) }))),
  );
  const settings = [...new Set(rows.flatMap(Object.keys))]
    .filter((column) => column !== "id")
    .map(
      (column) =>
        sql`${sql.ref(column)} = iif(value -> ${sql.lit(column)} is null, ${sql.ref(column)}, value ->> ${sql.lit(column)})`,
    );
  await sql`update games set ${sql.join(settings)}
    from json_each(${JSON.stringify(rows)}) where games.id = value ->> 'id'`.execute(writer);
  for (const { game, fields } of changes)
    record(gameItem("changed", game._id, fields.title ?? game.title, fields, game));
}

/** Sets the given fields and no others. A game that someone has edited since `decidedAt` keeps that edit. */
export async function changeManyGames(transaction: Change, changes: GameChange[], decidedAt: number) {
  for (const chunk of chunksOf(changes, GAMES_PER_QUERY)) {
    const keyOf = ({ title = "" }: GameChange["fields"]) => fold(title);
    const stored = await findGamesBy(
      "id",
      chunk.map(({ id }) => id),
      transaction.writer,
    );
    const holders = await findGamesBy(
      "title_key",
      chunk.map(({ fields }) => keyOf(fields)),
      transaction.writer,
    );
    const possible = chunk.flatMap(({ id, fields }) => {
      const [game, holder] = [stored.get(id), holders.get(keyOf(fields))?._id ?? id];
      return game && Date.parse(game.updatedAt) <= decidedAt && holder === id ? { game, fields } : [];
    });
    await writeChanges(transaction, possible);
  }
}

/** One change to a whole selection. Returns how many of them were still there, and how many it changed. */
export const changeSelection = (
  actor: Actor,
  ids: string[],
  changesTo: (stored: Game) => GameChange["fields"],
) =>
  change(actor, async (transaction) => {
    const counts = { present: 0, changed: 0 };
    for (const chunk of chunksOf(ids, GAMES_PER_QUERY)) {
      const games = [...(await findGamesBy("id", chunk, transaction.writer)).values()];
      const changes = games
        .map((game) => ({ game, fields: differences(game, changesTo(game)) }))
        .filter(({ fields }) => Object.keys(fields).length > 0);
      await writeChanges(transaction, changes);
      counts.present += games.length;
      counts.changed += changes.length;
    }
    return counts;
  });
