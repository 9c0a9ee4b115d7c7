import { sql, type Kysely } from "kysely";

const statements = [
  sql`create table audience_days (
    day text not null,
    kind text not null,
    name text not null,
    count integer not null,
    players integer not null,
    primary key (day, kind, name)
  ) strict, without rowid`,

  sql`alter table visitor_hashes add column source text`,
  sql`alter table visitor_hashes add column campaign text`,
  sql`alter table visitor_hashes add column landing text`,
  sql`alter table visitor_hashes add column has_played integer not null default 0`,

  sql`create table milestones (name text primary key) strict, without rowid`,
  // A site that is already running has been launched.
  sql`insert into milestones select 'listDismissed' from admins limit 1`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
