import { sql, type Kysely } from "kysely";

const statements = [
  sql`create table campaigns (
    seq integer primary key autoincrement,
    id text not null unique,
    name text not null,
    advertiser text not null,
    starts_at integer not null,
    ends_at integer not null,
    slots text not null,
    goal_impressions integer,
    price real,
    is_paused integer not null,
    impressions integer not null default 0,
    clicks integer not null default 0,
    replanned_at integer,
    replanned_impressions integer not null default 0,
    share_token text unique,
    created_at integer not null,
    deleted_at integer
  ) strict`,
  sql`create table campaign_days (
    campaign_id text not null,
    day text not null,
    ad_id text not null,
    slot text not null,
    impressions integer not null,
    clicks integer not null,
    primary key (campaign_id, day, ad_id, slot)
  ) strict, without rowid`,
  sql`create table campaign_pictures (
    campaign_id text not null,
    ad_id text not null,
    name text not null,
    image_url text not null,
    primary key (campaign_id, ad_id)
  ) strict, without rowid`,
  sql`create table slot_days (
    day text not null,
    slot text not null,
    chances integer not null,
    primary key (day, slot)
  ) strict, without rowid`,
  sql`create table clicked_showings (showing text primary key, day text not null) strict, without rowid`,

  sql`alter table ads add column campaign_id text`,
  sql`alter table ads add column api_impressions integer not null default 0`,
  sql`alter table ads add column api_clicks integer not null default 0`,
  sql`update ads set api_impressions = shown, api_clicks = clicked
    from (select ad_id, sum(impressions) as shown, sum(clicks) as clicked from ad_days where slot = 'api' group by ad_id)
    where id = ad_id`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
