import { sql, type Kysely } from "kysely";

const statements = [
  sql`alter table admins add column role text not null default 'owner' check (role in ('owner', 'editor'))`,
  sql`create table trash (
    kind text not null,
    item_id text not null,
    name text not null,
    row text not null,
    deletion text not null,
    deleted_at integer not null,
    primary key (kind, item_id)
  ) strict`,
  sql`create table revocations (revoked text primary key) strict, without rowid`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
