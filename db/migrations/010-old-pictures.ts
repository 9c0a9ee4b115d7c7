import { sql, type Kysely } from "kysely";

export async function up(db: Kysely<unknown>) {
  await sql`create table old_pictures (
    kind text not null,
    item_id text not null,
    use text not null,
    address text not null,
    copy text,
    fault text,
    primary key (kind, item_id, use, address)
  ) strict`.execute(db);
  await sql`create index old_pictures_by_address on old_pictures (address)`.execute(db);
}
