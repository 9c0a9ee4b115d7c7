// A campaign's months add up to what it has earned of its price, and a closed month never changes.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { migrate, MIGRATIONS } from "~db/migrate";
import { openDatabase } from "~db/store";
import { countImpression } from "~/features/counts/counting.server";
import { COMMAND } from "~/features/history/history";
import { purgeOldTrash } from "~/features/trash/purge.server";
import { recoverItems } from "~/features/trash/recover.server";
import { deleteItems } from "~/features/trash/trash.server";
import { addDays, HOUR_MS, startOfDay, today } from "~/lib/input/days";
import { createAd, listAds } from "../ads.server";
import { getLineup } from "../delivery.server";
import { CAMPAIGN } from "./campaign";
import { usualNameOf } from "./campaign";
import { valuesOfRenewal } from "./campaign-form.server";
import { changeCampaign, createCampaign, getCampaign } from "./campaigns.server";
import { closePastMonths, earningsByMonth, earningsOfMonth, withEarnings } from "./earnings.server";

let sqlite;
const goTo = (day) => vi.setSystemTime(startOfDay(day) + 12 * HOUR_MS);
beforeEach(() => {
  vi.useFakeTimers({ toFake: ["Date"] });
  goTo("2027-04-01");
  sqlite = openDatabase(":memory:");
});
afterEach(() => vi.useRealTimers());

const datesOf = ({ from, to }) => ({
  ...(from && { startsAt: new Date(startOfDay(from)).toISOString() }),
  ...(to && { endsAt: new Date(startOfDay(addDays(to, 1))).toISOString() }),
});
const edit = (id, fields) => changeCampaign(COMMAND, id, () => ({ ...fields, ...datesOf(fields) }));
const monthsOf = async (_id) => (await withEarnings([{ _id }]))[0].earnings;

async function sell(fields, renewedId) {
  const terms = { name: "Bahar", advertiser: "Kahve", slots: ["home"], ...fields, ...datesOf(fields) };
  const { _id } = await createCampaign(COMMAND, terms, renewedId);
  const ad = { name: "Afiş", href: "https://a.example/", imageUrl: "/images/a.webp", adType: "horizontal" };
  if (!renewedId) await createAd(COMMAND, { ...ad, campaignId: _id });
  return _id;
}

let visitors = 0;
/** Returns whether the campaign was running, and so was seen. */
async function show(id) {
  const ad = (await listAds()).find(({ campaignId }) => campaignId === id);
  if (!(await getLineup()).runs.has(`home ${ad?._id}`)) return false;
  await countImpression(ad._id, "home", {
    address: `10.0.${++visitors >> 8}.${visitors & 255}`,
    userAgent: "node",
  });
  return true;
}

async function showDaily(id, until) {
  for (; today() <= until; goTo(addDays(today(), 1))) await show(id);
}

const APRIL = { from: "2027-04-01", to: "2027-04-30" };

test("a price that is corrected the next day is right for all of the month", async () => {
  await migrate();
  const id = await sell({ ...APRIL, price: 120_000 });
  await showDaily(id, "2027-04-01");
  await edit(id, { price: 12_000 });
  expect(await monthsOf(id)).toEqual([{ month: "2027-04", lira: 400 }]);
  await showDaily(id, "2027-05-02");
  expect(await monthsOf(id)).toEqual([{ month: "2027-04", lira: 12_000 }]);
});

test("a deal that was paused and made up earns all of its price", async () => {
  await migrate();
  const id = await sell({ ...APRIL, price: 12_000 });
  await showDaily(id, "2027-04-10");
  await edit(id, { isPaused: true });
  await showDaily(id, "2027-04-15");
  await edit(id, { isPaused: false, to: "2027-05-05" });
  await showDaily(id, "2027-05-06");
  expect(await monthsOf(id)).toEqual([
    { month: "2027-04", lira: 10_000 },
    { month: "2027-05", lira: 2000 },
  ]);
});

test("an extension earns what it was sold for, and a later correction is the open month's", async () => {
  await migrate();
  const id = await sell({ ...APRIL, price: 12_000 });
  await showDaily(id, "2027-05-02");
  await edit(id, { to: "2027-05-07", price: 13_000 });
  await showDaily(id, "2027-06-01");
  await edit(id, { price: 12_500 });
  expect(await earningsByMonth()).toEqual([
    { month: "2027-06", lira: -500 },
    { month: "2027-05", lira: 1000 },
    { month: "2027-04", lira: 12_000 },
  ]);
  const isCorrection = async (month) => (await earningsOfMonth(month)).campaigns[0].isCorrection;
  expect([await isCorrection("2027-05"), await isCorrection("2027-06")]).toEqual([false, true]);
});

test.each([
  ["2027-04-01", "2027-04-30", "2027-04-25", "2027-05-01", "2027-05-31", "Kahve Mayıs 2027"],
  ["2027-01-15", "2027-03-14", "2027-03-14", "2027-03-15", "2027-05-14", "Kahve Mart 2027"],
  ["2027-04-01", "2027-04-10", "2027-04-05", "2027-04-11", "2027-04-20", "Kahve 11.04.2027"],
  ["2027-02-01", "2027-02-28", "2027-04-29", "2027-04-29", "2027-05-28", "Kahve Mayıs 2027"],
])("%s to %s, renewed on %s, runs from %s to %s as %s", async (from, to, day, startsAt, endsAt, name) => {
  await migrate();
  const id = await sell({ from, to, name: "Geçen ay", price: 100, isPaid: true });
  goTo(day);
  const renewal = valuesOfRenewal(await getCampaign(id));
  expect(renewal).toMatchObject({ startsAt, endsAt, name: "", isPaid: false });
  expect(usualNameOf({ advertiser: String(renewal.advertiser), startsAt, endsAt })).toBe(name);
});

/** What a deal has earned, in kuruş, when `day` is the first that isn't over. */
function earnedOf({ price, goalImpressions, from, to, seenOn, deletedOn }, day) {
  const shown = new Set(seenOn);
  let toCome = 0;
  for (let next = deletedOn ?? day; next <= to; next = addDays(next, 1))
    toCome += next >= from && !shown.has(next);
  const part = goalImpressions
    ? Math.min(1, seenOn.length / goalImpressions)
    : shown.size / (shown.size + toCome || 1);
  return Math.round(100 * (price ?? 0) * part);
}

test.each([1, 2, 3, 4, 5, 6])(
  "random deals, pauses, edits, renewals and deletions keep the rule: seed %i",
  async (first) => {
    await migrate();
    let seed = first * 7919;
    const below = (limit) => Math.floor((limit * (seed = (seed * 48_271) % 2_147_483_647)) / 2_147_483_647);
    const anyPrice = () => [null, below(2_000_000) / 100, 1000 * below(50)][below(5) % 3];
    const anyGoal = () => (below(3) === 0 ? 1 + below(30) : null);
    const deals = [];
    const totalOf = (months) => months.reduce((sum, { lira }) => sum + Math.round(100 * lira), 0);

    async function add(terms, renewedId) {
      deals.push({ ...terms, id: await sell(terms, renewedId), seenOn: [], closed: [] });
    }
    async function change(deal, fields) {
      await edit(deal.id, fields);
      Object.assign(deal, fields);
    }
    async function nextDay() {
      const [month, day] = [today().slice(0, 7), addDays(today(), 1)];
      for (const deal of day.endsWith("-01") ? deals : []) {
        const lira = (earnedOf(deal, day) - totalOf(deal.closed)) / 100;
        if (lira !== 0) deal.closed.push({ month, lira });
      }
      goTo(day);
    }
    async function passDays(count, isVisited) {
      for (let day = 0; day < count; day++) {
        await nextDay();
        for (const deal of isVisited ? deals : [])
          if (below(8) > 0 && (await show(deal.id))) deal.seenOn.push(today());
      }
    }
    const steps = [
      () => passDays(1 + below(6), true),
      () => passDays(1 + below(6), true),
      // The server may be off for months, and its chores may come at any time or never.
      () => passDays(below(6) === 0 ? 70 : 2, false),
      () => below(3) === 0 && closePastMonths().then(purgeOldTrash),
      () => {
        const from = addDays(today(), below(15) - 5);
        return add({ from, to: addDays(from, below(60)), price: anyPrice(), goalImpressions: anyGoal() });
      },
      (deal) => deal && change(deal, { isPaused: !deal.isPaused }),
      (deal) => deal && change(deal, { price: anyPrice() }),
      (deal) => deal && change(deal, { goalImpressions: anyGoal() }),
      (deal) => {
        const from = deal && addDays(deal.from, below(3) * (below(20) - 5));
        return deal && change(deal, { from, to: addDays(from, below(90)) });
      },
      async (deal) => {
        const next = deal && valuesOfRenewal(await getCampaign(deal.id));
        if (deal)
          await add(
            {
              from: next.startsAt,
              to: next.endsAt,
              price: deal.price,
              goalImpressions: deal.goalImpressions,
            },
            deal.id,
          );
      },
      async (deal) => {
        if (deal) await deleteItems(COMMAND, CAMPAIGN, [deal.id]);
        if (deal) deal.deletedOn = today();
      },
      async () => {
        const deal = deals.find(({ deletedOn }) => deletedOn > addDays(today(), -29));
        if (deal) await recoverItems(COMMAND, { ids: [deal.id] });
        if (deal) deal.deletedOn = undefined;
      },
    ];

    for (let step = 0; step < 220; step++) {
      const live = deals.filter(({ deletedOn }) => !deletedOn).slice(-5);
      await steps[below(steps.length)](live[below(live.length)]);
      const stored = await withEarnings(deals.map(({ id }) => ({ _id: id })));
      deals.forEach((deal, index) => {
        const { earnings } = stored[index];
        expect(totalOf(earnings)).toBe(earnedOf(deal, today()));
        expect(earnings.filter(({ month }) => month < today().slice(0, 7))).toEqual(deal.closed);
      });
    }
    expect((await earningsByMonth()).length).toBeGreaterThan(4);
    expect(totalOf(await earningsByMonth())).toBe(
      deals.reduce((sum, deal) => sum + earnedOf(deal, today()), 0),
    );
  },
);

test("months that were closed by the day keep their totals, and get their campaigns", async () => {
  await migrate(Object.fromEntries(Object.entries(MIGRATIONS).filter(([name]) => name < "026")));
  const addDay = sqlite.prepare("insert into campaign_days values (?, ?, 'ad', 'home', 10, 0, '')");
  function addCampaign(id, days, price, closedDay, closedLira) {
    sqlite
      .prepare(
        `insert into campaigns (id, name, advertiser, starts_at, ends_at, slots, price, is_paused, impressions, created_at, closed_day, closed_lira)
        values (?, 'Ad', 'Kahve', ?, ?, 'home', ?, 0, ?, 0, ?, ?)`,
      )
      .run(
        id,
        startOfDay(days[0]),
        startOfDay(addDays(days.at(-1), 1)),
        price,
        10 * days.length,
        closedDay,
        closedLira,
      );
    for (const day of days) addDay.run(id, day);
  }
  // The first had 3,000 for a price on its first day. The last one's days were never stored.
  addCampaign("typo", ["2027-04-29", "2027-04-30", "2027-05-01"], 300, "2027-05-01", 1000);
  addCampaign("april", ["2027-04-29", "2027-04-30"], 50, "2027-04-30", 50);
  addCampaign("late", ["2027-05-31", "2027-06-01"], 70, "", 0);
  sqlite.exec("insert into earnings values ('2027-04-29', 1025), ('2027-04-30', 25)");
  goTo("2027-06-02");
  await migrate();

  expect(await earningsByMonth()).toEqual([
    { month: "2027-06", lira: -665 },
    { month: "2027-05", lira: 35 },
    { month: "2027-04", lira: 1050 },
  ]);
  expect(await monthsOf("april")).toEqual([{ month: "2027-04", lira: 50 }]);
  expect(await monthsOf("typo")).toEqual([
    { month: "2027-04", lira: 1000 },
    { month: "2027-06", lira: -700 },
  ]);
});
