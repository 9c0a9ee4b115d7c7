import { sql, type Kysely } from "kysely";

export async function up(db: Kysely<unknown>) {
  await sql`create table import_steps (
    seq integer primary key,
    import_id text not null,
    is_last integer not null,
    created_at integer not null,
    actor text not null,
    batch integer not null,
    work text not null
  ) strict`.execute(db);
}
