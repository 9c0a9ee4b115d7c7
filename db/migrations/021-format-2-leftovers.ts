import { sql, type Kysely } from "kysely";

/** Migration 009 gave the later of two addresses that fold alike a key that ends in a space and its `seq`. */
const IS_TWIN = sql`key like '% ' || seq`;
const FOLDED = sql`substr(key, 1, length(key) - length(seq) - 1)`;

const statements = [
  // A game of format 2 had no slug.
  sql`update games set slug = id where slug is null`,

  // A step of format 2 had no pictures, pages or redirects, and no fingerprints of what it meant to replace.
  sql`update import_steps set work = json_set(
    json_insert(work, '$.pictures', json('[]'), '$.pages', json('[]'), '$.redirects', json('[]')),
    '$.changes',
    (select json_group_array(json_insert(value, '$.planned', json('{}'))) from json_each(work, '$.changes')))`,

  // Of two addresses that fold alike, such as /şık and /sık, one gets its own spelling as its key. If that is the
  // folded spelling, the other one gives it up first.
  sql`update old_addresses set key = ${FOLDED} where ${IS_TWIN} and is_trashed`,
  sql`update or ignore old_addresses set key = address
    where not is_trashed and key in (select address from old_addresses where ${IS_TWIN})`,
  sql`update or ignore old_addresses set key = address where ${IS_TWIN}`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
