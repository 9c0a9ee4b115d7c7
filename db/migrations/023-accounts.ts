import { sql, type Kysely } from "kysely";

const statements = [
  // Old addresses were recorded as changes to the site, which only owners see now.
  sql`update history_items set kind = 'address', item_id = 'addresses'
    where item_id = 'site' and kind = 'site' and json_array_length(fields) = 1
    and fields ->> '$[0].name' in ('addedAddresses', 'removedAddresses')`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
