import { sql, type Kysely } from "kysely";

const CATEGORIES = [
  ["seker", "Şeker"],
  ["meyve", "Meyve"],
  ["mitoloji", "Mitoloji"],
  ["balik-avi", "Balık Avı"],
  ["hayvanlar", "Hayvanlar"],
  ["antik-misir", "Antik Mısır"],
  ["megaways", "Megaways"],
  ["macera", "Macera"],
  ["klasik", "Klasik"],
  ["uzak-dogu", "Uzak Doğu"],
  ["fantastik", "Fantastik"],
  ["mucevher", "Mücevher"],
  ["vahsi-bati", "Vahşi Batı"],
  ["korku", "Korku"],
  ["para-ve-altin", "Para ve Altın"],
  ["irlanda", "İrlanda"],
  ["yilbasi-ve-kutlama", "Yılbaşı ve Kutlama"],
  ["dusen-semboller", "Düşen Semboller"],
  ["tut-ve-cevir", "Tut ve Çevir"],
];

const statements = [
  sql`alter table games add column favorite_place integer not null default 0`,
  sql`alter table games add column categories text not null default ''`,
  sql`alter table games add column nicknames text not null default ''`,
  sql`alter table games add column old_addresses text not null default ''`,
  sql`alter table games add column rtp real`,
  sql`alter table games add column reels integer`,
  sql`alter table games add column rows integer`,
  sql`alter table games add column pays text`,
  sql`alter table games add column ways integer`,
  sql`alter table games add column released text`,
  // Last, so that no query has to read past it.
  sql`alter table games add column article text not null default ''`,

  sql`create table categories (
    slug text primary key,
    name text not null,
    place integer not null,
    is_hidden integer not null default 0,
    old_addresses text not null default '',
    article text not null default ''
  ) strict`,
  sql`insert into categories (slug, name, place)
    select value ->> 0, value ->> 1, key from json_each(${JSON.stringify(CATEGORIES)})`,

  sql`create table link_marks (
    role text not null,
    address text not null,
    fault text not null,
    checked_at integer not null,
    primary key (role, address)
  ) strict, without rowid`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements) await statement.execute(db);
}
