import { sql, type Kysely } from "kysely";

const DAY_MS = 86_400_000;
const dayOf = (instant: number) => new Date(instant + 3 * 3_600_000).toISOString().slice(0, 10);
const total = (rows: { lira: number }[]) => rows.reduce((sum, { lira }) => sum + lira, 0);

interface Campaign {
  id: string;
  starts_at: number;
  ends_at: number;
  goal_impressions: number | null;
  price: number | null;
  closed_day: string;
  closed_lira: number;
}
type Earning = { id: string; month: string; lira: number };

function groupBy(rows: Earning[], keyOf: (row: Earning) => string) {
  const groups = new Map<string, Earning[]>();
  for (const row of rows) if (!groups.get(keyOf(row))?.push(row)) groups.set(keyOf(row), [row]);
  return [...groups];
}

/**
 * Format 3 stored what all campaigns earned on each day, and what each had earned in all. `closed` spreads a
 * campaign's sum over its days, and `open` is what that format would have stored for its later days.
 */
async function daysOf(db: Kysely<unknown>, campaign: Campaign) {
  const { id, goal_impressions: goal, closed_day, closed_lira } = campaign;
  const [from, to] = [dayOf(campaign.starts_at), dayOf(campaign.ends_at - 1)];
  const { rows } = await sql<{ day: string; shown: number }>`select day, sum(impressions) as shown
    from campaign_days where campaign_id = ${id} group by day having shown > 0 order by day`.execute(db);
  let left = goal ?? (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
  let unearned = Math.max(0, (campaign.price ?? 0) - closed_lira);
  const closed: Earning[] = [];
  const open: Earning[] = [];
  for (const { day, shown } of rows) {
    const part = Math.min(left, goal ? shown : Number(day >= from && day <= to));
    const month = day.slice(0, 7);
    // Under earlier terms, a day may have earned that has no part under today's.
    if (day <= closed_day) closed.push({ id, month, lira: part || 1e-6 });
    else if (part > 0) {
      const lira = (unearned * part) / left;
      open.push({ id, month, lira });
      unearned -= lira;
    }
    left -= part;
  }
  scale(closed, closed_lira);
  return { closed, open };
}

function scale(rows: Earning[], wanted: number) {
  const sum = total(rows);
  for (const row of rows) row.lira = sum && (row.lira * wanted) / sum;
}

/** Divides each month's total among its campaigns, so that every campaign's sum holds too. */
async function earningsByCampaign(db: Kysely<unknown>) {
  // The totals never had the campaigns that were deleted under format 2.
  const { rows: campaigns } = await sql<Campaign>`select * from campaigns where (price > 0 or closed_lira > 0)
    and (deleted_at is null or deleted_at > (select unixepoch(timestamp, 'subsec') * 1000 from kysely_migration where name like '011-%'))`.execute(
    db,
  );
  const { rows: stored } = await sql<Earning>`select substr(day, 1, 7) as month, sum(lira) as lira
    from earnings group by 1`.execute(db);
  const days = await Promise.all(campaigns.map((campaign) => daysOf(db, campaign)));
  const closed = days.flatMap(({ closed }) => closed);
  const byMonth = groupBy(closed, ({ month }) => month);
  // Scaling to each kind of sum in turn comes ever closer to both.
  for (let round = 0; round < 200; round++) {
    campaigns.forEach(({ closed_lira }, index) => scale(days[index]?.closed ?? [], closed_lira));
    for (const [month, rows] of byMonth) scale(rows, stored.find((one) => one.month === month)?.lira ?? 0);
  }
  return [...closed, ...days.flatMap(({ open }) => open)];
}

const COLUMNS =
  sql.raw(`seq, id, name, advertiser, starts_at, ends_at, slots, goal_impressions, share_percent,
  share_impressions, share_due, share_inventory, price, is_paused, impressions, clicks, replanned_at,
  replanned_impressions, share_token, created_at, deleted_at`);

const statements = [
  sql`drop table earnings`,
  sql`create table earnings (
    campaign_id text not null,
    month text not null,
    kurus integer not null,
    primary key (campaign_id, month)
  ) strict, without rowid`,

  // A campaign and its renewals share a token, and SQLite can't drop a column's uniqueness.
  sql`alter table campaigns rename to earlier_campaigns`,
  sql`create table campaigns (
    seq integer primary key autoincrement,
    id text not null unique,
    name text not null,
    advertiser text not null,
    starts_at integer not null,
    ends_at integer not null,
    slots text not null,
    goal_impressions integer,
    share_percent integer,
    share_impressions integer not null default 0,
    share_due real not null default 0,
    share_inventory integer not null default 0,
    max_daily_splashes integer,
    price real,
    is_paid integer not null default 0,
    is_paused integer not null,
    impressions integer not null default 0,
    clicks integer not null default 0,
    replanned_at integer,
    replanned_impressions integer not null default 0,
    changed_at integer not null default 0,
    changed_impressions integer not null default 0,
    share_token text,
    created_at integer not null,
    deleted_at integer
  ) strict`,
  sql`insert into campaigns (${COLUMNS}) select ${COLUMNS} from earlier_campaigns`,
  sql`drop table earlier_campaigns`,

  sql`alter table ads add column shared_from text not null default ''`,
  sql`create table reach_days (
    item_id text not null,
    day text not null,
    visitors integer not null,
    impressions integer not null,
    primary key (item_id, day)
  ) strict, without rowid`,
];

export async function up(db: Kysely<unknown>) {
  const openMonth = dayOf(Date.now()).slice(0, 7);
  const past = (await earningsByCampaign(db)).filter(({ month }) => month < openMonth);
  for (const statement of statements) await statement.execute(db);

  for (const [month, rows] of groupBy(past, ({ month }) => month)) {
    // The running sum is rounded, so that the month's total doesn't move by a kuruş.
    let lira = 0;
    for (const [id, own] of groupBy(rows, ({ id }) => id)) {
      const kurus = Math.round(100 * (lira + total(own))) - Math.round(100 * lira);
      lira += total(own);
      if (kurus !== 0) await sql`insert into earnings values (${id}, ${month}, ${kurus})`.execute(db);
    }
  }
  await sql`insert into server_state (name, value) select 'openMonth', json_quote(${openMonth})
    where exists (select 1 from campaigns)`.execute(db);
}
