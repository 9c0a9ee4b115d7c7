import { sql, type Kysely } from "kysely";

const statements = [
  // Old addresses were recorded as changes to the site, which only owners see now.
  sql`update history_items set kind = 'address', item_id = 'addresses'
    where item_id = 'site' and kind = 'site' and json_array_length(fields) = 1
    and fields ->> '$[0].name' in ('addedAddresses', 'removedAddresses')`,

  sql`alter table drafts rename to earlier_drafts`,
  sql`create table drafts (
    admin_id text not null references admins on delete cascade,
    id text not null,
    value text not null,
    created_at integer not null,
    primary key (admin_id, id)
  ) strict`,
  // The earlier ones don't say whose they are, which is certain only on a site with one account.
  sql`insert into drafts select admins.id, earlier_drafts.id, value, created_at from earlier_drafts, admins
    where (select count(*) from admins) = 1`,
  sql`drop table earlier_drafts`,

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
