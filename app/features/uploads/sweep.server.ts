import { sql } from "kysely";
import { readdir, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { asWriter, db } from "~db/store";
import type { Tables } from "~db/tables";
import { DAY_MS } from "~/lib/input/days";
import { settings } from "~/lib/runtime/settings.server";
import { picturesInPlace } from "./folder.server";
import { STORED_NAME } from "./pictures.server";

const WITH_ARTICLES = ["game_articles", "pages"] as const;

/**
 * Every other table is searched, in all of its columns, so a new one can't lose its pictures. The counts are
 * too long to search, history and `old_pictures` name pictures that were replaced, and articles are searched a few at a time.
 */
const NOT_SEARCHED: (keyof Tables)[] = [
  ...WITH_ARTICLES,
  "ad_days",
  "audience_days",
  "campaign_days",
  "clicked_showings",
  "game_days",
  "link_marks",
  "old_picture_pages",
  "old_pictures",
  "old_posts",
  "reach_days",
  "site_hours",
  "span_sums",
  "visitor_hashes",
  "history",
  "history_items",
];

const ARTICLES_PER_QUERY = 16;

/** A name that is cut out of a text would keep the whole text in memory, so it is copied. */
const namesIn = (text: string) => structuredClone(text.match(/(?<=\/uploads\/)[\w-]+\.webp/g)?.slice() ?? []);

async function namesInArticles() {
  const names: string[] = [];
  for (const table of WITH_ARTICLES)
    for (let after: number | undefined = 0; after !== undefined; await letOthersRun()) {
      const { rows }: { rows: { id: number; text: string }[] } = await sql<{ id: number; text: string }>`
        select rowid as id, iif(instr(article, '/uploads/'), article, '') as text from ${sql.table(table)}
        where rowid > ${after} order by rowid limit ${ARTICLES_PER_QUERY}`.execute(db);
      names.push(...rows.flatMap(({ text }) => namesIn(text)));
      after = rows.at(-1)?.id;
    }
  return names;
}

async function namesInUse() {
  const { rows: columns } = await sql<{ table: string; column: string }>`
    select tables.name as "table", columns.name as "column"
    from sqlite_schema as tables, pragma_table_info(tables.name) as columns
    where tables.type = 'table' and columns.type <> 'INTEGER' and tables.name not in (${sql.join(NOT_SEARCHED)})`.execute(
    db,
  );
  // One statement, so that a picture that moves from one table to another meanwhile is seen in one of them.
  const searches = columns.map(
    ({ table, column }) =>
      sql`select ${sql.id(column)} as text from ${sql.id(table)} where instr(${sql.id(column)}, '/uploads/')`,
  );
  const { rows } = await sql<{ text: string }>`${sql.join(searches, sql` union all `)}`.execute(db);
  return new Set([...rows.flatMap(({ text }) => namesIn(text)), ...(await namesInArticles())]);
}

/**
 * Deletes the uploads that nothing has used for a day. Each sweep touches the files in use, so a file's
 * time says when it was last seen in use, give or take the time between two sweeps.
 */
export async function sweepUploads(sweepEveryMs: number) {
  await picturesInPlace();
  const inUse = await namesInUse();
  const now = new Date();
  async function sweep(name: string) {
    const path = join(settings.UPLOADS_DIR, name);
    if (inUse.has(name)) return utimes(path, now, now);
    // An upload that was being written has another name by now.
    const stats = await stat(path).catch(() => undefined);
    if (stats && now.getTime() - stats.mtimeMs > DAY_MS + sweepEveryMs) await rm(path);
  }
  for (const name of await readdir(settings.UPLOADS_DIR))
    if (STORED_NAME.test(name)) await asWriter(() => sweep(name));
}
