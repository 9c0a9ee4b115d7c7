import { sql, type Kysely } from "kysely";

/** An address's daily ceiling follows the site's traffic, and is no longer a setting. */
export async function up(db: Kysely<unknown>) {
  await sql`delete from site_settings where name = 'dailyCeiling'`.execute(db);
}
