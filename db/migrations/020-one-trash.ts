import { sql, type Kysely } from "kysely";

const isPurged = (kind: string, trashId = sql`id`) =>
  sql`deleted_at is not null and ${trashId} not in (select item_id from trash where kind = ${kind})`;

const statements = [
  // The trash held a deleted ad's picture and a deleted ad's or campaign's link. They stay in the item's row now.
  sql`update ads set image_url = row ->> 'image_url', share_token = row ->> 'share_token'
    from trash where kind = 'ad' and item_id = id`,
  sql`update campaigns set share_token = row ->> 'share_token' from trash where kind = 'campaign' and item_id = id`,
  sql`alter table trash add column detached_ads text not null default '[]'`,
  sql`update trash set detached_ads = row -> 'ads' where kind = 'campaign'`,
  sql`alter table trash drop column row`,

  // What had left the trash was erased later and only in part.
  sql`delete from game_articles where game_id in (select id from games where ${isPurged("game")})`,
  sql`delete from game_categories where game_id in (select id from games where ${isPurged("game")})`,
  sql`update games set iframe_url = '', cover_url = '', description = '', nicknames = '', seo_title = '',
    seo_description = '', rtp = null, reels = null, rows = null, pays = null, ways = null, released = null
    where ${isPurged("game")}`,
  sql`update pages set article = '', seo_title = '', seo_description = ''
    where ${isPurged("page", sql`'yazi/' || id`)}`,
  sql`delete from categories where ${isPurged("category", sql`'kategori/' || slug`)}`,
  sql`delete from old_addresses where kind = 'category' and item_id not in (select slug from categories)`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
