import { sql, type Kysely } from "kysely";

const statements = [
  // SQLite can't change a check. Only the column is replaced, because dropping the table would cascade to sessions and drafts.
  sql`alter table admins rename column role to earlier_role`,
  sql`alter table admins add column role text not null default 'writer' check (role in ('owner', 'editor', 'writer'))`,
  sql`update admins set role = earlier_role`,
  sql`alter table admins drop column earlier_role`,

  // A snooze was only its end. Who made it wasn't stored.
  sql`update server_state set name = 'snoozes', value = (
      select json_group_object(key, json_object('until', snooze.value)) from json_each(server_state.value) as snooze
    ) where name = 'putOff' and json_valid(value)`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
