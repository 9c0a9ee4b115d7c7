// What a year of an operator's work adds to the busy site, so that every screen of the panel has something to show.
import { ARTICLE } from "./articles.js";

const DAY_MS = 86_400_000;

/** A table `numbers` with the values `n` from 1 to `count`, for the statement that follows. */
const upTo = (count) =>
  `with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < ${count})`;

const addPages = (count, now) => `
  ${upTo(count)} insert into pages (id, title, article, created_at, updated_at, published_at)
    select 'yazi-' || n, 'Slot Rehberi ' || n, substr('${ARTICLE}', 1, 3000), at, at, at
    from (select n, ${now} - n * ${Math.floor((365 * DAY_MS) / count)} as at from numbers);
  insert into old_addresses (address, key, kind, item_id) select '/blog/' || id, '/blog/' || id, 'page', id from pages;`;

/** Deleted ten at a time. */
const addTrash = (count, now) => `
  ${upTo(count)} insert into games (id, batch, title, title_key, created_at, updated_at, deleted_at)
    select 'silinen-' || n, 0, 'Silinen ' || n, 'silinen ' || n, ${now}, ${now}, ${now} - n / 10 * 60000 from numbers;
  insert into trash (kind, item_id, name, deletion, deleted_at)
    select 'game', id, title, deleted_at, deleted_at from games where deleted_at is not null;`;

/** One import of every game, and then single edits. */
const addChanges = (count, now) => `
  insert into history (id, at, admin_name, via, task) values ('import', ${now - 360 * DAY_MS}, 'admin', 'panel', 'import');
  insert into history_items (entry_id, kind, item_id, name, name_key, action, fields)
    select 'import', 'game', id, title, title_key, 'added', json_array(json_object('name', 'description', 'to', description)) from games;
  ${upTo(count)} insert into history (id, at, admin_name, via)
    select 'edit-' || n, ${now} - (${count} - n) * ${Math.floor((360 * DAY_MS) / count)}, iif(n % 3, 'admin', 'Ayşe'), 'panel' from numbers;
  insert into history_items (entry_id, kind, item_id, name, name_key, action, fields)
    select history.id, 'game', games.id, title, title_key, 'changed',
      json_array(json_object('name', 'description', 'from', title, 'to', description))
    from history join games on games.seq = 1 + history.seq % (select count(*) from games) where task is null;`;

/** Each ran for 30 days of the past year, with two banners. */
const addEndedCampaigns = (count, now) => `
  ${upTo(count)} insert into campaigns (id, name, advertiser, starts_at, ends_at, slots, price, is_paid, is_paused, created_at)
    select 'biten-' || n, 'Biten ' || n, 'Firma ' || (n % 20), at, at + ${30 * DAY_MS}, 'home,gameTop,gameBottom', 5000, n % 10 > 0, 0, at
    from (select n, ${now} - (32 + n * 330 / ${count}) * ${DAY_MS} as at from numbers);
  insert into ads (id, name, href, image_url, ad_type, is_active, is_splash, weight, created_at, campaign_id)
    select campaigns.id || '-' || value, campaigns.name || ' ' || value, href, image_url, ad_type, 1, 0, 1, campaigns.created_at, campaigns.id
    from campaigns, json_each('[1, 2]'), (select * from ads where ad_type = 'horizontal' limit 1) where campaigns.id like 'biten-%';`;

/** The counts of each campaign that has none yet, for each of its days before today. */
export const CAMPAIGN_DAYS = `
  create temp table shown as ${upTo(365)}
    select campaign_id, date('now', '+3 hours', -n || ' days') as day, ads.id as ad_id, value as slot, image_url,
      50 + abs(random() % 400) as impressions, abs(random() % 9) as clicks
    from campaigns join ads on campaign_id = campaigns.id, numbers, json_each('["' || replace(slots, ',', '","') || '"]')
    where (unixepoch() - n * 86400) * 1000 between campaigns.starts_at and campaigns.ends_at
      and campaigns.id not in (select campaign_id from campaign_days);
  insert into campaign_days (campaign_id, day, ad_id, slot, image_url, impressions, clicks) select * from shown;
  insert or ignore into ad_days (day, ad_id, slot, impressions, clicks) select day, ad_id, slot, impressions, clicks from shown;
  insert or ignore into campaign_pictures (campaign_id, ad_id, name, image_url)
    select campaign_id, id, name, image_url from ads where campaign_id is not null;
  insert or ignore into reach_days (item_id, day, visitors, impressions)
    select campaign_id, day, sum(impressions) / 3, sum(impressions) from shown group by 1, 2;
  update campaigns set impressions = sums.impressions, clicks = sums.clicks
    from (select campaign_id, sum(impressions) as impressions, sum(clicks) as clicks from shown group by 1) as sums
    where campaign_id = id;
  drop table shown;`;

const INVENTORY = `
  insert or ignore into slot_days (day, slot, inventory) select day, slot, sum(impressions) from ad_days group by 1, 2;`;

export const withOperatorsYear = (scale) => (database) => {
  const now = Date.now();
  database.exec(
    addPages(200 * scale, now) +
      addChanges(3000 * scale, now) +
      addTrash(200 * scale, now) +
      addEndedCampaigns(30 * scale, now) +
      CAMPAIGN_DAYS +
      INVENTORY,
  );
};

/** The longest article on every game and every page. */
export const LONG_ARTICLES = `
  insert or replace into game_articles (game_id, article) select id, substr(id || '${ARTICLE}', 1, ${ARTICLE.length}) from games;
  update pages set article = '${ARTICLE}';`;
