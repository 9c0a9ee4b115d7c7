// Thousands of games at a time. A query for each would keep visitors waiting for seconds.
import { sql } from "kysely";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { db } from "~db/connection";
import type { Change } from "~/features/history/change.server";
import { chunksOf } from "~/lib/chunks";
import { gameItem, gamesInOrder, toColumns, toGame, toNewRow } from "./games.server";
import type { GameFields } from "./schema.server";

const GAMES_PER_QUERY = 250;

const valueIn = (column: string) => sql`value ->> ${sql.lit(column)}`;

/** The games that have these folded titles, by folded title. */
export async function findGamesByKeys(keys: string[]) {
  const rows = await db.selectFrom("games").selectAll().where("title_key", "in", keys).execute();
  return new Map(rows.map((row) => [row.title_key, toGame(row)]));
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
export async function insertManyGames({ writer, record }: Change, games: GameFields[], batch: number) {
  for (const chunk of chunksOf(games.map(toNewRow), GAMES_PER_QUERY)) {
    const columns = Object.keys(chunk[0] ?? {});
    const { rows } = await sql<{ id: string; title: string }>`
      insert into games (batch, created_at, ${sql.join(columns.map(sql.ref))})
      select ${batch}, value ->> 'updated_at', ${sql.join(columns.map(valueIn))}
      from json_each(${JSON.stringify(chunk)}) where true order by key
      on conflict (title_key) do nothing returning id, title`.execute(writer);
    for (const { id, title } of rows) record(gameItem("added", id, title));
  }
}

/** The fields must have come from `parseGameChanges`. */
export type GameChange = { id: string; fields: Partial<Omit<GameFields, "title">> };

/** Sets the given fields and no others. A game that someone has edited since `decidedAt` keeps that edit. */
export async function changeManyGames({ writer, record }: Change, changes: GameChange[], decidedAt: number) {
  const settings = Object.keys(toColumns({})).map(
    (column) => sql`${sql.ref(column)} = coalesce(${valueIn(column)}, ${sql.ref(column)})`,
  );
  for (const chunk of chunksOf(changes, GAMES_PER_QUERY)) {
    const fieldsById = new Map(chunk.map(({ id, fields }) => [id, fields]));
    const stored = await writer
      .selectFrom("games")
      .selectAll()
      .where("id", "in", [...fieldsById.keys()])
      .where("updated_at", "<=", decidedAt)
      .execute();
    for (const row of stored)
      record(gameItem("changed", row.id, row.title, fieldsById.get(row.id), toGame(row)));
    const rows = stored.map(({ id }) => ({ id, ...toColumns(fieldsById.get(id) ?? {}) }));
    await sql`update games set ${sql.join(settings)}
      from json_each(${JSON.stringify(rows)}) where games.id = value ->> 'id'`.execute(writer);
  }
}
