// Indexes from which the lists of pages and of history are read, without their long texts.
import { sql, type Kysely } from "kysely";

export async function up(db: Kysely<unknown>) {
  // SQLite reaches a column that comes after `article` only by reading through the whole article.
  await sql`create index pages_listed on pages (
    deleted_at, coalesce(published_at, created_at), seq, id, title, is_hidden, in_footer, is_no_index,
    created_at, updated_at, publish_at, published_at, seo_title, seo_description)`.execute(db);
  await sql`create index history_items_listed on history_items (entry_id, kind, item_id, name_key)`.execute(
    db,
  );
  await sql`create index history_by_person on history (admin_name, id)`.execute(db);
}
