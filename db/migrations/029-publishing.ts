import { sql, type Kysely } from "kysely";
import { findEntryOf } from "~/features/catalogue/catalogue.server";

const statements = [
  sql`alter table games add column provider text`,
  ...["games", "pages"].flatMap((table) => [
    sql`alter table ${sql.table(table)} add column publish_at integer`,
    sql`alter table ${sql.table(table)} add column published_at integer`,
    sql`create index ${sql.ref(`${table}_by_publish_at`)} on ${sql.table(table)} (publish_at) where publish_at is not null`,
  ]),
  // A hidden item is a draft, unless something says that it has been shown.
  sql`update games set published_at = created_at where not is_hidden or plays > 0`,
  sql`update pages set published_at = created_at where not is_hidden or 'yazi/' || id in
    (select item_id from history_items where kind = 'page' and action = 'changed' and instr(fields, '"isHidden"'))`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
  const { rows } = await sql<{ id: string; title: string; iframe_url: string }>`
    select id, title, iframe_url from games where iframe_url <> ''`.execute(db);
  const ids = rows
    .filter(
      ({ title, iframe_url }) =>
        findEntryOf(title, iframe_url) ?? /\/openGame\.do\?.*gameSymbol=/.test(iframe_url),
    )
    .map(({ id }) => id);
  await sql`update games set provider = 'Pragmatic Play'
    where id in (select value from json_each(${JSON.stringify(ids)}))`.execute(db);
}
