import { sql, type Kysely } from "kysely";

const SEO_COLUMNS = ["seo_title", "seo_description"];

const statements = [
  sql`alter table games add column is_closed integer not null default 0`,
  sql`alter table games add column slug text`,
  ...["games", "categories"].flatMap((table) =>
    SEO_COLUMNS.map(
      (column) => sql`alter table ${sql.table(table)} add column ${sql.ref(column)} text not null default ''`,
    ),
  ),
  // The article is last, so that reading the other columns doesn't read it.
  sql`create table pages (
    seq integer primary key,
    id text not null unique,
    slug text,
    title text not null,
    is_hidden integer not null default 0,
    in_footer integer not null default 0,
    created_at integer not null,
    updated_at integer not null,
    deleted_at integer,
    seo_title text not null default '',
    seo_description text not null default '',
    article text not null default ''
  ) strict`,
  sql`alter table old_addresses add column key text not null default ''`,
  sql`drop index old_addresses_in_use`,
];

/** Format 2 left these as they were, and so read a stored address as another one. */
const respell = (address: string) =>
  address
    .replace(/\?.*/, (query) => query.replaceAll("+", "%2B"))
    .replace(/\\|[,;](?=\/|https?:)/g, encodeURIComponent);

/** A copy of the folding as it was in this format, since a migration never changes. */
const fold = (text: string) =>
  text
    .replace(/[™®©\p{Cf}\p{M}]/gu, "")
    .replace(/[‘’‚´`ʼ′]/g, "'")
    .replace(/[“”„″]/g, '"')
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/ı/g, "i")
    .replace(/ς/g, "σ")
    .replace(/[‐-―−]/g, "-")
    .replace(/\s+/g, " ")
    .trim();

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
  const { rows } = await sql<{ seq: number; address: string }>`
    select seq, address from old_addresses order by is_trashed, seq`.execute(db);
  // Format 2 could hold both /şık and /sık. Each stays, and answers to its own spelling.
  const taken = new Set<string>();
  const keyed = rows.map(({ seq, address }) => {
    const key = fold(respell(address));
    const own = taken.has(key) ? `${key} ${seq}` : key;
    taken.add(own);
    return [seq, respell(address), own];
  });
  await sql`update old_addresses set address = row.value ->> 1, key = row.value ->> 2
    from json_each(${JSON.stringify(keyed)}) as row where seq = row.value ->> 0`.execute(db);
  await sql`create unique index old_addresses_in_use on old_addresses (key) where is_trashed = 0`.execute(db);
}
