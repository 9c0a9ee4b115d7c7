import { sql, type Kysely } from "kysely";

export async function up(db: Kysely<unknown>) {
  for (const table of ["games", "categories", "pages"])
    await sql`alter table ${sql.table(table)} add column is_no_index integer not null default 0`.execute(db);
}
