import { sql, type Kysely } from "kysely";

const statements = [
  sql`alter table link_marks add column place text`,
  sql`update site_settings set value = json_object('secret', value ->> 'apiKey', 'address', value ->> 'aiAddress')
    where name = 'aiKey'`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
