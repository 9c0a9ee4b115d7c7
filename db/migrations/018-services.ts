// The settings and keys of other services move out of `site_settings`.
import { sql, type Kysely } from "kysely";

/** A database is backed up before it is migrated. This takes its keys out of that copy. */
export const ERASE_UNMOVED_KEYS =
  "delete from site_settings where name in ('aiKey', 'telegramKey', 'bucketKey')";

const statements = [
  sql`create table services (name text primary key, settings text not null) strict`,
  sql`insert into services select iif(name = 'aiService', 'ai', name), value from site_settings
    where name in ('aiService', 'telegram', 'bucket')`,
  sql`delete from site_settings where name in ('aiService', 'telegram', 'bucket')`,

  sql`create table service_keys (name text primary key, address text not null, secret text not null) strict`,
  sql`insert into service_keys select replace(name, 'Key', ''), value ->> 'address', value ->> 'secret'
    from site_settings where name in ('aiKey', 'telegramKey', 'bucketKey')
    and value ->> 'address' is not null and value ->> 'secret' is not null`,
  sql.raw(ERASE_UNMOVED_KEYS),
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
