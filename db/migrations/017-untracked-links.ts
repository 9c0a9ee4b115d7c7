// Format 1 revoked an advertiser's link without recording that. Its links are listed, so that a restore can check them.
import { sql, type Kysely } from "kysely";

const statements = [
  sql`create table untracked_links (ad_id text primary key, token text not null) strict, without rowid`,
  // Every later format left the row 'factsAdded' when it opened a database.
  sql`insert into untracked_links select id, share_token from ads
    where share_token is not null and not exists (select 1 from site_settings where name = 'factsAdded')`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
