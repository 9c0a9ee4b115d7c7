import { sql, type Kysely } from "kysely";

const statements = [
  sql`create table games (
    seq integer primary key autoincrement,
    id text not null unique,
    batch integer not null,
    title text not null,
    title_key text not null unique,
    is_favorite integer not null,
    is_hidden integer not null,
    plays integer not null default 0,
    broken_reports integer not null default 0,
    created_at integer not null,
    updated_at integer not null,
    cover_url text not null,
    iframe_url text not null,
    description text not null
  ) strict`,
  sql`create index games_newest on games (batch desc, seq)`,
  sql`create index games_reported on games (broken_reports) where broken_reports > 0`,
  sql`create table deleted_games (id text primary key, title text not null) strict, without rowid`,

  sql`create table ads (
    seq integer primary key autoincrement,
    id text not null unique,
    name text not null,
    href text not null,
    image_url text not null,
    ad_type text not null check (ad_type in ('square', 'horizontal')),
    is_active integer not null,
    is_splash integer not null,
    starts_at integer,
    ends_at integer,
    weight integer not null,
    max_impressions integer,
    impressions integer not null default 0,
    clicks integer not null default 0,
    share_token text unique,
    created_at integer not null,
    deleted_at integer
  ) strict`,

  sql`create table ad_days (
    day text not null,
    ad_id text not null,
    slot text not null,
    impressions integer not null,
    clicks integer not null,
    primary key (day, ad_id, slot)
  ) strict, without rowid`,
  sql`create table game_days (
    day text not null,
    game_id text not null,
    plays integer not null,
    api_plays integer not null,
    primary key (day, game_id)
  ) strict, without rowid`,
  sql`create table site_days (
    day text primary key,
    visitors integer not null,
    plays integer not null,
    api_plays integer not null
  ) strict, without rowid`,
  sql`create table left_out_days (
    day text not null,
    reason text not null,
    count integer not null,
    primary key (day, reason)
  ) strict, without rowid`,
  sql`create table visitor_salts (day text primary key, salt text not null) strict, without rowid`,
  sql`create table visitor_hashes (
    day text not null,
    hash text not null,
    primary key (day, hash)
  ) strict, without rowid`,

  sql`create table admins (username text primary key, password_hash text not null) strict`,
  sql`create table sessions (
    token_hash text primary key,
    kind text not null,
    expires_at integer not null
  ) strict, without rowid`,
  sql`create table site_settings (name text primary key, value text not null) strict`,
  sql`create table drafts (id text primary key, value text not null, created_at integer not null) strict`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
