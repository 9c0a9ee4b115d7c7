import { sql, type Kysely } from "kysely";

const statements = [
  sql`alter table admins add column totp_secret text`,
  sql`alter table admins add column totp_step integer not null default 0`,
  sql`alter table admins add column recovery_hashes text not null default ''`,
  sql`alter table admins add column secured_at integer not null default 0`,
  sql`alter table sessions add column browser text not null default ''`,
  sql`alter table sessions add column used_at integer`,
  // The launch list has new steps. A site that had done the old ones has been launched.
  sql`insert or ignore into milestones select 'listDismissed' where 5 = (select count(*) from milestones
    where name in ('passwordChanged', 'linksChecked', 'playedOnPhone', 'permissionGiven', 'backupDownloaded'))`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
