// The one way to add games and the one way to change them. Both take a list, and write it a chunk at a time:
// a query for each of thousands would keep visitors waiting for seconds.
import { sql } from "kysely";
import { db } from "~db/store";
import { eachOf, isOneOf } from "~db/tables";
import type { Writer } from "~db/write";
import { findEntryOf } from "~/features/catalogue/catalogue.server";
import { change, type Change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import type { NameWith } from "~/features/items/fields";
import { changeOf, notFound, toColumns } from "~/features/items/items.server";
import { settleDates } from "~/features/items/publishing.server";
import { setOldAddresses } from "~/features/redirects/old-addresses.server";
import { fold } from "~/lib/input/fold";
import { shortSlugOf, takeFreeSlug } from "~/lib/input/slugs";
import { differences } from "~/lib/input/validation.server";
import { chunksOf } from "~/lib/runtime/chunks";
import { newId } from "~/lib/runtime/random.server";
import { listCategories } from "./categories/categories.server";
import { refuse, settleConflicts, type Edit } from "./conflicts.server";
import { GAME, GAME_FIELDS, type GameFields, type ListedGame } from "./game";
import { findGamesBy, GAMES_PER_QUERY, getGame, IS_LIVE_CATEGORY, withArticles } from "./games.server";
import { loadProviderSpeller } from "./providers.server";
import { parseGameChanges, parseNewGame } from "./schema.server";

const toRow = ({ id, fields }: Edit) => ({
  id,
  ...toColumns(GAME, fields),
  title_key: fields.title && fold(fields.title),
  // A new favourite goes ahead of those that were put in order.
  favorite_place: fields.isFavorite === undefined ? undefined : 0,
  updated_at: Date.now(),
});

const columnsIn = (rows: object[]) => [
  ...new Set(rows.flatMap((row) => Object.keys(row).filter((name) => Reflect.get(row, name) !== undefined))),
];

async function setCategories(writer: Writer, lists: Map<string, string[]>) {
  await writer
    .deleteFrom("game_categories")
    .where(isOneOf("game_id", [...lists.keys()]))
    .where(IS_LIVE_CATEGORY)
    .execute();
  await sql`insert into game_categories select game.value ->> 0, slug.value
    from ${eachOf([...lists])} as game, json_each(game.value -> 1) as slug`.execute(writer);
}

async function setArticles(writer: Writer, articles: Map<string, string>) {
  await writer
    .deleteFrom("game_articles")
    .where(isOneOf("game_id", [...articles.keys()]))
    .execute();
  for (const [game_id, article] of articles)
    if (article) await writer.insertInto("game_articles").values({ game_id, article }).execute();
}

/** Stores the fields that have tables of their own. */
export async function writeRelations(writer: Writer, edits: Omit<Edit, "name">[]) {
  const given = <Name extends keyof GameFields>(name: Name) =>
    new Map(edits.flatMap(({ id, fields: { [name]: value } }) => (value === undefined ? [] : [[id, value]])));
  const writes: Record<NameWith<typeof GAME_FIELDS, { column: null }>, () => Promise<void>> = {
    categories: () => setCategories(writer, given("categories")),
    oldAddresses: () => setOldAddresses(writer, "game", given("oldAddresses")),
    article: () => setArticles(writer, given("article")),
  };
  for (const writeField of Object.values(writes)) await writeField();
}

/** A game with this id couldn't be reached, because /api/games/gpt-description is a call of its own. */
const RESERVED_IDS = ["gpt-description"];

/** `formerId` is the id in an imported file. "Nar" and "Nar!" then keep nar and nar-2, whatever their order. */
export type NewGame = GameFields & { formerId?: string };

/** A game's id is its title's slug, with a number after it if a game has that id or ever had it. */
async function withNewIds(writer: Writer, games: NewGame[]): Promise<Edit[]> {
  const wanted = games.map(({ formerId, ...fields }) => {
    const slug = shortSlugOf(fields.title, `oyun-${newId().slice(0, 6)}`);
    return { slug: formerId?.replace(/-\d{1,6}$/, "") === slug ? formerId : slug, fields };
  });
  // Finds the ids that are a slug, or a slug with a hyphen and a number. The colon sorts right after the digits.
  const { rows } = await sql<{ id: string }>`
    select games.id from ${eachOf([...new Set(wanted.map(({ slug }) => slug))])}
    cross join games on games.id >= value and games.id < value || '-:'`.execute(writer);
  const taken = new Set([...RESERVED_IDS, ...rows.map(({ id }) => id)]);
  return wanted.map(({ slug, fields }) => ({ id: takeFreeSlug(slug, taken), name: fields.title, fields }));
}

/** Games that share a batch are listed together, in the order that they were added. */
export async function nextBatch(reader = db) {
  const newest = await reader.selectFrom("games").select(db.fn.max("batch").as("batch")).executeTakeFirst();
  return (newest?.batch ?? 0) + 1;
}

/** Drops the categories that the operator has deleted, if it was the catalogue that gave them to the game. */
function withoutDeletedCategories(game: NewGame, slugs: string[]) {
  const isKnown = (slug: string) => slugs.includes(slug);
  if (game.categories.every(isKnown)) return game;
  const areFromCatalogue =
    String(findEntryOf(game.title, game.iframeUrl)?.known.categories) === String(game.categories);
  return areFromCatalogue ? { ...game, categories: game.categories.filter(isKnown) } : game;
}

/** The games must have come from `parseNewGame`. Returns the ids of those that were added. */
export async function addGames(
  { writer, record }: Change,
  games: NewGame[],
  batch: number,
  onConflict = refuse,
) {
  const ids: string[] = [];
  const slugs = (await listCategories(writer)).map(({ slug }) => slug);
  for (const chunk of chunksOf(games, GAMES_PER_QUERY)) {
    const wanted = chunk.map((game) => withoutDeletedCategories(game, slugs));
    const settled = await settleConflicts(writer, await withNewIds(writer, wanted), onConflict);
    const added = settled.filter(({ fields }) => fields.title);
    if (added.length === 0) continue;
    const rows = added.map(toRow).map((row) => ({
      ...row,
      published_at: row.is_hidden ? null : row.updated_at,
      batch,
      slug: shortSlugOf(row.title ?? "", row.id),
      created_at: row.updated_at,
    }));
    const columns = columnsIn(rows);
    await sql`insert into games (${sql.join(columns.map(sql.ref))})
      select ${sql.join(columns.map((column) => sql`value ->> ${sql.lit(column)}`))}
      from ${eachOf(rows)} order by key`.execute(writer);
    await settleDates(
      writer,
      "games",
      added.map(({ id }) => id),
    );
    await writeRelations(writer, added);
    for (const game of added) record(changeOf(GAME, "added", game, game.fields));
    ids.push(...added.map(({ id }) => id));
  }
  return ids;
}

export async function createGame(actor: Actor, input: unknown) {
  const game = parseNewGame(input);
  game.provider &&= (await loadProviderSpeller())(game.provider);
  return change(actor, async (transaction) => {
    const [id = ""] = await addGames(transaction, [game], await nextBatch(transaction.writer));
    return getGame(id, { withHidden: true }, transaction.writer);
  });
}

export type StoredGame = ListedGame & { article?: string };

/**
 * `changesTo` gives the fields to set, already validated. It sees a game's article only with `needsArticles`.
 * Returns how many of the games were still there, and how many it changed.
 */
export async function editGames(
  { writer, record }: Change,
  ids: string[],
  changesTo: (stored: StoredGame) => Partial<GameFields>,
  { needsArticles = false, onConflict = refuse } = {},
) {
  const counts = { present: 0, changed: 0 };
  for (const chunk of chunksOf(ids, GAMES_PER_QUERY)) {
    const listed = [...(await findGamesBy("id", chunk, writer)).values()];
    const games: StoredGame[] = needsArticles ? await withArticles(listed, writer) : listed;
    const wanted = games.map((game) => ({ id: game._id, name: game.title, fields: changesTo(game) }));
    const settled = await settleConflicts(writer, wanted, onConflict);
    const edits = games
      .map((game, index) => {
        const fields: Edit["fields"] = differences(game, settled[index]?.fields ?? {});
        return { id: game._id, name: fields.title ?? game.title, fields, game };
      })
      .filter(({ fields }) => Object.keys(fields).length > 0);
    counts.present += games.length;
    counts.changed += edits.length;
    if (edits.length === 0) continue;

    // In the JSON, a column that is null is cleared, and one that is missing is left alone.
    const rows = edits.map(toRow);
    const settings = columnsIn(rows)
      .filter((column) => column !== "id")
      .map((column) => [sql.ref(column), sql.lit(column)])
      .map(([column, key]) => sql`${column} = iif(value -> ${key} is null, ${column}, value ->> ${key})`);
    await sql`update games set ${sql.join(settings)} from ${eachOf(rows)} where games.id = value ->> 'id'`.execute(
      writer,
    );
    await settleDates(
      writer,
      "games",
      edits.map(({ id }) => id),
    );
    await writeRelations(writer, edits);
    for (const edit of edits) record(changeOf(GAME, "changed", edit, edit.fields, edit.game));
  }
  return counts;
}

/** Reads and writes in one transaction, so that two changes at once both take effect. */
export const changeGames = (actor: Actor, ids: string[], inputFor: (stored: StoredGame) => unknown) =>
  change(actor, (transaction) =>
    editGames(transaction, ids, (game) => parseGameChanges(game, inputFor(game))),
  );

export async function changeGame(actor: Actor, id: string, inputFor: (stored: StoredGame) => unknown) {
  const spellProvider = await loadProviderSpeller(id);
  function changesTo(game: StoredGame) {
    const changes = parseGameChanges(game, inputFor(game));
    if (changes.provider && changes.provider !== game.provider)
      changes.provider = spellProvider(changes.provider);
    return changes;
  }
  const { present } = await change(actor, (transaction) =>
    editGames(transaction, [id], changesTo, { needsArticles: true }),
  );
  if (!present) throw notFound(GAME);
}

/** Changes the fields that were sent, and no others. */
export async function updateGame(actor: Actor, id: string, input: unknown) {
  await changeGame(actor, id, () => input);
  return getGame(id, { withHidden: true });
}
