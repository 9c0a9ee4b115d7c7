import { sql, type Kysely } from "kysely";

const statements = [
  sql`alter table admins rename to old_admins`,
  sql`create table admins (id text primary key, username text not null, password_hash text not null) strict`,
  // The same id in every copy of the database, so that a restore knows this admin in an older backup.
  sql`insert into admins select 'first', username, password_hash from old_admins`,
  sql`drop table old_admins`,

  // There was one admin, so every session is theirs.
  sql`alter table sessions rename to old_sessions`,
  sql`create table sessions (
    token_hash text primary key,
    kind text not null,
    expires_at integer not null,
    admin_id text not null references admins on delete cascade
  ) strict, without rowid`,
  sql`insert into sessions select token_hash, kind, expires_at, id from old_sessions, admins`,
  sql`drop table old_sessions`,

  // A deleted ad's row would otherwise keep its picture in use for good.
  sql`update ads set image_url = '' where deleted_at is not null`,

  sql`create table history (
    seq integer primary key autoincrement,
    id text not null unique,
    at integer not null,
    admin_name text,
    via text not null,
    task text
  ) strict`,
  sql`create table history_items (
    seq integer primary key,
    entry_id text not null references history (id) on delete cascade,
    kind text not null,
    item_id text not null,
    name text not null,
    name_key text not null,
    action text not null,
    fields text not null
  ) strict`,
  sql`create index history_items_of_entry on history_items (entry_id)`,
  sql`create index history_items_of_item on history_items (item_id)`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
