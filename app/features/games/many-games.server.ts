// Thousands of games at a time. A query for each would keep visitors waiting for seconds.
import { sql } from "kysely";
import { db } from "~db/connection";
import type { Writer } from "~db/write";
import { chunksOf } from "~/lib/chunks";
import { newId } from "~/lib/random.server";
import { toColumns, toGame } from "./games.server";
import type { GameFields } from "./schema.server";

const GAMES_PER_QUERY = 250;

/** The games that have these folded titles, by folded title. */
export async function findGamesByKeys(keys: string[]) {
  const rows = await db.selectFrom("games").selectAll().where("title_key", "in", keys).execute();
  return new Map(rows.map((row) => [row.title_key, toGame(row)]));
}

/** Every game in the site's order, a few at a time. An edit meanwhile neither repeats nor skips one. */
export async function* allGamesInChunks() {
  const inOrder = db.selectFrom("games").orderBy("batch", "desc").orderBy("seq");
  const seqs = (await inOrder.select("seq").execute()).map(({ seq }) => seq);
  for (const chunk of chunksOf(seqs, GAMES_PER_QUERY))
    yield (await inOrder.selectAll().where("seq", "in", chunk).execute()).map(toGame);
}

/** The part of an insert that can be done before the transaction. The game must have come from `parseNewGame`. */
export const prepareGame = (game: GameFields) => ({ ...toColumns(game), id: newId() });
export type PreparedGame = ReturnType<typeof prepareGame>;

/** Leaves out a game whose title is taken, and returns how many it added. */
export async function insertGames(writer: Writer, games: PreparedGame[], batch: number) {
  let added = 0;
  for (const chunk of chunksOf(games, GAMES_PER_QUERY)) {
    const { numAffectedRows } = await sql`
      insert into games (
        id, batch, title, title_key, cover_url, iframe_url, description, is_favorite, is_hidden,
        created_at, updated_at
      )
      select
        value ->> 'id', ${batch}, value ->> 'title', value ->> 'title_key', value ->> 'cover_url',
        value ->> 'iframe_url', value ->> 'description', value ->> 'is_favorite', value ->> 'is_hidden',
        value ->> 'updated_at', value ->> 'updated_at'
      from json_each(${JSON.stringify(chunk)}) where true order by key
      on conflict (title_key) do nothing`.execute(writer);
    added += Number(numAffectedRows);
  }
  return added;
}

/** The fields must have come from `parseGameChanges`. */
export type GameChange = { id: string } & Partial<Omit<GameFields, "title">>;

/** Sets the given fields and no others, and returns how many of the games still existed. */
export async function changeGames(writer: Writer, changes: GameChange[]) {
  let changed = 0;
  for (const chunk of chunksOf(changes, GAMES_PER_QUERY)) {
    const { numAffectedRows } = await sql`
      update games set
        cover_url = coalesce(value ->> 'coverUrl', cover_url),
        iframe_url = coalesce(value ->> 'iframeUrl', iframe_url),
        description = coalesce(value ->> 'description', description),
        is_favorite = coalesce(value ->> 'isFavorite', is_favorite),
        is_hidden = coalesce(value ->> 'isHidden', is_hidden),
        updated_at = ${Date.now()}
      from json_each(${JSON.stringify(chunk)})
      where games.id = value ->> 'id'`.execute(writer);
    changed += Number(numAffectedRows);
  }
  return changed;
}
