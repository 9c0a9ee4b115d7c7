import { sql, type Kysely } from "kysely";

const today = () => sql`date(${Date.now()} / 1000, 'unixepoch', '+3 hours')`;
const dayOf = (instant: string) => sql`date((${sql.raw(instant)}) / 1000, 'unixepoch', '+3 hours')`;

/** What each campaign had earned on each past day, by the rule of format 2. */
const earnedDays = () => sql`(
  with days as (select campaign_id, day, sum(impressions) as shown from campaign_days where day < ${today()} group by 1, 2),
  parts as (select id, day, shown, deleted_at, coalesce(price, 0) as price,
    coalesce(goal_impressions, julianday(${dayOf("ends_at - 1")}) - julianday(${dayOf("starts_at")}) + 1) as whole,
    iif(goal_impressions is null, shown > 0 and day <= ${dayOf("ends_at - 1")}, shown) as part
    from days join campaigns on id = campaign_id)
  select id, day, shown, deleted_at,
    price * max(0, min(part, whole + part - sum(part) over (partition by id order by day))) / whole as lira
  from parts)`;

const statements = () => [
  sql`alter table ads add column is_in_grid integer not null default 0`,
  sql`alter table campaigns add column share_percent integer`,
  sql`alter table campaigns add column share_impressions integer not null default 0`,
  sql`alter table campaigns add column share_due real not null default 0`,
  sql`alter table campaigns add column share_chances integer not null default 0`,

  sql`alter table campaigns add column closed_day text not null default ''`,
  sql`alter table campaigns add column closed_impressions integer not null default 0`,
  sql`alter table campaigns add column closed_lira real not null default 0`,
  sql`create table earnings (day text primary key, lira real not null) strict, without rowid`,
  // Its months left deleted campaigns out.
  sql`insert into earnings select day, sum(lira) from ${earnedDays()} where lira > 0 and deleted_at is null group by day`,
  sql`update campaigns set (closed_day, closed_impressions, closed_lira) = (last, shown, lira)
    from (select id, max(day) as last, sum(shown) as shown, sum(lira) as lira from ${earnedDays()} group by id) as past
    where past.id = campaigns.id`,

  // Format 2 kept only an ad's last picture, so its counts stay with that one.
  sql`alter table campaign_days rename to old_days`,
  sql`alter table campaign_pictures rename to old_campaign_pictures`,
  sql`create table campaign_days (
    campaign_id text not null,
    day text not null,
    ad_id text not null,
    slot text not null,
    impressions integer not null,
    clicks integer not null,
    image_url text not null,
    primary key (campaign_id, day, ad_id, slot, image_url)
  ) strict, without rowid`,
  sql`create table campaign_pictures (
    campaign_id text not null,
    ad_id text not null,
    name text not null,
    image_url text not null,
    primary key (campaign_id, ad_id, image_url)
  ) strict, without rowid`,
  sql`insert into campaign_days select old_days.*, coalesce(image_url, '')
    from old_days left join old_campaign_pictures using (campaign_id, ad_id)`,
  sql`insert into campaign_pictures select * from old_campaign_pictures`,
  sql`drop table old_days`,
  sql`drop table old_campaign_pictures`,

  sql`create table campaign_left_out (
    campaign_id text not null,
    reason text not null,
    count integer not null,
    primary key (campaign_id, reason)
  ) strict, without rowid`,
  sql`create table site_hours (
    day text not null,
    hour text not null,
    visitors integer not null,
    plays integer not null,
    impressions integer not null,
    clicks integer not null,
    chances integer not null,
    primary key (day, hour)
  ) strict, without rowid`,
];

export async function up(db: Kysely<unknown>) {
  for (const statement of statements()) await statement.execute(db);
}
