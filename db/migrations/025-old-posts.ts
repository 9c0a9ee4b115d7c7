import { sql, type Kysely } from "kysely";

const statements = [
  sql`create table old_posts (
    key text primary key,
    title_key text not null,
    became text not null,
    fingerprint text not null
  ) strict`,
  // What earlier imports brought is known by its addresses, which a deleted game or page keeps.
  sql`insert or ignore into old_posts select key, '', kind, '' from old_addresses
    where kind in ('game', 'page') and instr(key, '?') = 0 order by is_trashed`,

  sql`create table old_picture_pages (key text primary key, picture_key text not null) strict`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
