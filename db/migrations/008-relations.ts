import { sql, type Kysely } from "kysely";

const KEPT =
  `seq id batch title title_key is_favorite favorite_place is_hidden plays broken_reports created_at
  updated_at rtp reels rows pays ways released cover_url iframe_url nicknames description`.split(/\s+/);
const kept = sql.join(KEPT.map(sql.ref));

/** A column of each game, whether the game is a row or, in the trash, JSON. */
const ofEveryGame = (column: string) => sql`(
  select id, seq, 0 as is_trashed, ${sql.ref(column)} as text from old_games
  union all select item_id, 0, 1, row ->> ${sql.lit(column)} from trash where kind = 'game')`;

/** A row for each line of `text`. No slug or stored address has a space in it. */
const LINES = sql`json_each('[' || replace(json_quote(replace(text, char(10), ' ')), ' ', '","') || ']')`;

const statements = [
  sql`alter table games rename to old_games`,
  sql`create table games (
    seq integer primary key autoincrement,
    id text not null unique,
    batch integer not null,
    title text not null,
    title_key text not null,
    deleted_at integer,
    is_favorite integer not null default 0,
    favorite_place integer not null default 0,
    is_hidden integer not null default 0,
    plays integer not null default 0,
    broken_reports integer not null default 0,
    created_at integer not null,
    updated_at integer not null,
    rtp real,
    reels integer,
    rows integer,
    pays text,
    ways integer,
    released text,
    cover_url text not null default '',
    iframe_url text not null default '',
    nicknames text not null default '',
    description text not null default ''
  ) strict`,
  sql`insert into games (${kept}) select ${kept} from old_games`,
  sql`insert into games (${kept}, deleted_at)
    select ${sql.join(KEPT.map((column) => sql`row ->> ${sql.lit(column)}`))}, deleted_at
    from trash where kind = 'game'`,
  // Of a game that has left the trash, only the title is still known.
  sql`insert into games (id, batch, title, title_key, deleted_at, created_at, updated_at)
    select id, 0, title, '', 0, 0, 0 from deleted_games where id not in (select id from games)`,

  sql`create table game_articles (
    game_id text primary key references games (id) on delete cascade,
    article text not null
  ) strict`,
  sql`insert into game_articles select id, text from ${ofEveryGame("article")} where text <> ''`,

  sql`alter table categories add column deleted_at integer`,
  sql`create table game_categories (
    game_id text not null references games (id) on delete cascade,
    category text not null references categories on delete cascade,
    primary key (game_id, category)
  ) strict, without rowid`,
  sql`create index game_categories_of_category on game_categories (category)`,
  sql`insert or ignore into game_categories
    select game.id, value from ${ofEveryGame("categories")} as game, ${LINES}
    where value in (select slug from categories)`,

  sql`create table old_addresses (
    seq integer primary key,
    address text not null,
    kind text not null,
    item_id text not null,
    is_trashed integer not null default 0
  ) strict`,
  sql`create unique index old_addresses_in_use on old_addresses (address) where is_trashed = 0`,
  sql`create index old_addresses_of_item on old_addresses (kind, item_id)`,
  // An address that two items had stays with the one that it led to: a category, or else the later game.
  ...[
    {
      kind: "category",
      items: sql`(select slug as id, 0 as seq, 0 as is_trashed, old_addresses as text from categories)`,
    },
    { kind: "game", items: ofEveryGame("old_addresses") },
  ].map(
    ({ kind, items }) => sql`insert or ignore into old_addresses (address, kind, item_id, is_trashed)
      select value, ${kind}, item.id, is_trashed from ${items} as item, ${LINES}
      where value <> '' order by seq desc, item.id, key`,
  ),
  sql`alter table categories drop column old_addresses`,

  // An unfinished import left alone any game that was edited after its step was stored.
  sql`update import_steps set work = json_set(work, '$.changes', (
    select json_group_array(json(value)) from json_each(work, '$.changes')
    where (select updated_at from old_games where old_games.id = value ->> 'id') <= import_steps.created_at))`,

  sql`update trash set row = '{}' where kind = 'game'`,
  sql`drop table old_games`,
  sql`drop table deleted_games`,
  sql`create unique index games_by_title on games (title_key) where deleted_at is null`,
  sql`create index games_newest on games (batch desc, seq)`,
  sql`create index games_reported on games (broken_reports) where broken_reports > 0`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
