import { sql, type Kysely } from "kysely";

const statements = [
  sql`alter table slot_days rename column chances to inventory`,
  sql`alter table site_hours rename column chances to inventory`,
  sql`alter table campaigns rename column share_chances to share_inventory`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
