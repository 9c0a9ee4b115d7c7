import { sql, type Kysely } from "kysely";

const statements = [
  // Old addresses were recorded as changes to the site, which only owners see now.
  sql`update history_items set kind = 'address', item_id = 'addresses'
    where item_id = 'site' and kind = 'site' and json_array_length(fields) = 1
    and fields ->> '$[0].name' in ('addedAddresses', 'removedAddresses')`,

  // A draft lasts a day, and the earlier ones don't say whose they are.
  sql`drop table drafts`,
  sql`create table drafts (
    admin_id text not null references admins on delete cascade,
    id text not null,
    value text not null,
    created_at integer not null,
    primary key (admin_id, id)
  ) strict`,

  sql`create table wrong_codes (
    admin_id text primary key references admins on delete cascade,
    password_id text not null,
    count integer not null,
    alarmed_at integer
  ) strict`,
  sql`create table unconfirmed_codes (
    admin_id text primary key references admins on delete cascade,
    seed text not null
  ) strict`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
