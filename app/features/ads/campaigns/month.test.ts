// A month of visitors and crawlers on a fake clock, through the operations that pages and the beacon call.
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { deadAds } from "~/features/attention/deals.server";
import { countImpression, countEmptySlot } from "~/features/counts/counting.server";
import { createGame } from "~/features/games/store.server";
import { COMMAND } from "~/features/history/history";
import { loadGamePage, loadHomePage } from "~/features/portal/pages.server";
import { addDays, DAY_MS, HOUR_MS, hourOf, startOfDay } from "~/lib/input/days";
import { createAd } from "../ads.server";
import { createCampaign, getCampaign } from "./campaigns.server";
import { deliveryByDay, earningsByMonth } from "./earnings.server";
import { getEffect, getInventory } from "./inventory.server";
import { listOpenRows } from "./progress.server";

let sqlite;

const [FIRST_DAY, DAYS] = ["2027-04-01", 30];
const START = startOfDay(FIRST_DAY);
const [OUTAGE_DAY, SPIKE_DAY] = [17, 8];
const VISITS_A_DAY = 400;
/** Each hour's visits, in proportion: 8% from 02 to 09, and 50% from 18 to 24. */
const RHYTHM = [12, 8, 3, 2, 1, 1, 2, 3, 4, 5, 6, 7, 8, 8, 7, 7, 8, 8, 11, 15, 19, 21, 19, 15];

let seed = 20_270_401;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;

const TERMS = {
  startsAt: new Date(START).toISOString(),
  endsAt: new Date(START + DAYS * DAY_MS).toISOString(),
};
const picture = (fields) => ({
  name: "Resim",
  href: "https://example.com/",
  imageUrl: "/images/a.webp",
  adType: "horizontal",
  ...fields,
});

async function addCampaign(goalImpressions, slots, ads, sharePercent = null) {
  const terms = {
    name: "Nisan",
    advertiser: "Kahve",
    ...TERMS,
    slots,
    goalImpressions,
    sharePercent,
    price: goalImpressions,
  };
  const { _id } = await createCampaign(COMMAND, terms);
  for (const fields of ads) await createAd(COMMAND, picture({ ...fields, campaignId: _id }));
  return _id;
}

let fitting, overbooked, sponsor, forecast, house, houseSplash;
/** What was seen in the slot of which 70% is sold, in each quarter of the day. */
const quarters = [0, 1, 2, 3].map(() => ({ paid: 0, others: 0 }));

let visitors = 0;
async function visit(gameId) {
  const caller = {
    address: `10.0.${++visitors >> 8}.${visitors & 255}`,
    userAgent: "node",
    isAutomatic: false,
  };
  const home = (await loadHomePage(new URLSearchParams(), { copy: "home" })).page;
  const game = (await loadGamePage(gameId, { copy: "game" })).page;
  const seen = [
    home.banner,
    home.gridAds[0],
    home.splash,
    game.topBanner,
    game.bottomBanner,
    game.splash,
  ].filter(() => random() < 0.5);
  const quarter = Math.floor(hourOf(Date.now()) / 6);
  if (seen.includes(game.splash))
    quarters[quarter][game.splash.adId === houseSplash._id ? "others" : "paid"]++;
  await Promise.all(
    seen.map(({ adId, slot }) => (adId ? countImpression(adId, slot, caller) : countEmptySlot(slot, caller))),
  );
}

/** A crawler gets its pages, and reports nothing. It may call itself anything, since pages don't know who asks. */
async function crawl(gameId, pages) {
  for (let count = 0; count < pages; count++)
    await (count % 5 === 0
      ? loadHomePage(new URLSearchParams(), { copy: "home" })
      : loadGamePage(gameId, { copy: "game" }));
}

/** Every status and line of 'Dikkat' that called a fitting campaign or the sponsor hindered. */
const alarms = [];
async function listenForAlarms() {
  const watched = (await listOpenRows()).filter(({ _id }) => [...fitting, sponsor].includes(_id));
  alarms.push(...watched.flatMap(({ blocker }) => blocker ?? []), ...(await deadAds()));
}

beforeAll(async () => {
  vi.useFakeTimers({ now: START, toFake: ["Date"] });
  vi.spyOn(Math, "random").mockImplementation(random);
  sqlite = openDatabase(":memory:");
  await migrate();
  const game = await createGame(COMMAND, {
    title: "Oyun",
    coverUrl: "/images/a.webp",
    iframeUrl: "https://example.com/",
  });
  house = await createAd(COMMAND, picture({ weight: 100 }));
  // Each slot is seen about 7,500 times.
  fitting = [
    await addCampaign(3000, ["home"], [{}]),
    await addCampaign(6000, ["home", "gameTop", "gameBottom"], [{}, {}, { weight: 9 }]),
    await addCampaign(1500, ["gameTop"], [{}]),
  ];
  const [square, splash] = [{ adType: "square" }, { adType: "square", isSplash: true }];
  houseSplash = await createAd(COMMAND, picture(splash));
  // 70% of what a month without a spike has.
  fitting.push(await addCampaign(4200, ["gameSplash"], [splash]));
  sponsor = await addCampaign(
    null,
    ["gameBottom", "grid", "homeSplash"],
    [{}, { ...splash, isInGrid: true }],
    40,
  );
  overbooked = [
    await addCampaign(10_000, ["grid"], [square]),
    await addCampaign(2000, ["grid"], [square, square, square, square]),
    await addCampaign(14_000, ["grid", "homeSplash"], [square, splash]),
  ];

  for (let hour = 0; hour < DAYS * 24; hour++) {
    const [day, startsAt] = [Math.floor(hour / 24), START + hour * HOUR_MS];
    const isWeekend = [0, 6].includes(new Date(addDays(FIRST_DAY, day)).getUTCDay());
    const times = day === OUTAGE_DAY ? 0 : day === SPIKE_DAY ? 10 : isWeekend ? 1.4 : 0.85;
    const visits = Math.round((times * VISITS_A_DAY * RHYTHM[hour % 24]) / RHYTHM.reduce((a, b) => a + b));
    vi.setSystemTime(startsAt);
    if (hour === 22 * 24)
      [{ slots: forecast }] = await getInventory({
        from: addDays(FIRST_DAY, 22),
        to: addDays(FIRST_DAY, 29),
      });
    // Every night, and all through the last day.
    if (hour % 24 === 3 || hour % 24 === 5 || day === DAYS - 1) await crawl(game._id, 120);
    if (hour % 24 === 6) await listenForAlarms();
    for (let count = 0; count < visits; count++) {
      vi.setSystemTime(startsAt + Math.floor((count * HOUR_MS) / visits));
      if (day === DAYS - 1) await crawl(game._id, 3);
      await visit(game._id);
    }
  }
}, 180_000);
afterAll(() => vi.useRealTimers());

const count = (query, ...values) => sqlite.prepare(query).pluck().get(values);
const shareOfGoal = ({ impressions, goalImpressions }) => impressions / goalImpressions;

test("campaigns that fit end within 1% of their goals, and none before its last day", async () => {
  for (const id of fitting) {
    const campaign = await getCampaign(id);
    expect(Math.abs(shareOfGoal(campaign) - 1)).toBeLessThanOrEqual(0.01);
    const days = await deliveryByDay(id);
    expect(days.at(-1).day).toBe(addDays(FIRST_DAY, DAYS - 1));
  }
});

test("the crawlers raise no alarm", () => expect(alarms).toEqual([]));

test("each day before the outage is within 15% of even, the spike's too", async () => {
  for (const id of fitting) {
    const campaign = await getCampaign(id);
    const days = (await deliveryByDay(id)).filter(({ day }) => day < addDays(FIRST_DAY, OUTAGE_DAY));
    expect(days).toHaveLength(OUTAGE_DAY);
    for (const { impressions } of days)
      expect(Math.abs((impressions * DAYS) / campaign.goalImpressions - 1)).toBeLessThan(0.15);
  }
});

test("overbooked campaigns end within 5 points of each other, and leave no showing unused", async () => {
  const campaigns = await Promise.all(overbooked.map((id) => getCampaign(id)));
  const shares = campaigns.map(shareOfGoal);
  expect(Math.max(...shares)).toBeLessThan(0.8);
  expect(Math.max(...shares) - Math.min(...shares)).toBeLessThan(0.05);
  const inventory = sqlite
    .prepare("select sum(inventory) from slot_days where slot in ('grid', 'homeSplash')")
    .pluck()
    .get();
  const sponsored = count(
    "select sum(impressions) from campaign_days where campaign_id = ? and slot <> 'gameBottom'",
    sponsor,
  );
  expect(
    campaigns.reduce((sum, { impressions }) => sum + impressions, sponsored) / inventory,
  ).toBeGreaterThan(0.85);
});

test("a sponsor has its share of each slot on each day, also where the rest is oversold", async () => {
  const days = sqlite
    .prepare(
      `select 100.0 * impressions / inventory from campaign_days join slot_days using (day, slot) where campaign_id = ?`,
    )
    .pluck()
    .all(sponsor);
  expect(days).toHaveLength(3 * (DAYS - 1));
  expect(Math.max(...days.map((percent) => Math.abs(percent - 40)))).toBeLessThanOrEqual(3);
  expect(Math.abs((await getCampaign(sponsor)).deliveredPercent - 40)).toBeLessThan(0.5);
});

test("with 70% sold, paid delivery follows the traffic through the day, and leaves room in every quarter", () => {
  const total = (name) => quarters.reduce((sum, quarter) => sum + quarter[name], 0);
  for (const { paid, others } of quarters) {
    expect(Math.abs(paid / total("paid") - (paid + others) / (total("paid") + total("others")))).toBeLessThan(
      0.05,
    );
    expect(others / (paid + others)).toBeGreaterThan(0.1);
  }
});

test("an ad outside any campaign gets the rest", () => {
  const inventory = count(
    "select sum(inventory) from slot_days where slot in ('home', 'gameTop', 'gameBottom')",
  );
  const paced = count(
    "select sum(impressions) from campaign_days where slot in ('home', 'gameTop', 'gameBottom')",
  );
  expect(count("select impressions from ads where id = ?", house._id)).toBe(inventory - paced);
});

test("the last eight days were foreseen within 10%, in spite of the spike and the outage", () => {
  const came = sqlite.prepare("select sum(inventory) from slot_days where slot = ? and day >= ?").pluck();
  for (const { slot, expected, free } of forecast) {
    expect(Math.abs(expected / came.get(slot, addDays(FIRST_DAY, 22)) - 1)).toBeLessThan(0.1);
    expect(free < 0).toBe(slot === "grid" || slot === "homeSplash");
  }
});

test("next month's goal overbooks only when it is more than its slots have", async () => {
  const may = { startsAt: TERMS.endsAt, endsAt: new Date(START + 58 * DAY_MS).toISOString(), impressions: 0 };
  const getShortfall = async (booking) => (await getEffect(booking)).lacking;
  expect(await getShortfall({ ...may, slots: ["home"], goalImpressions: 5000 })).toBe(0);
  expect(await getShortfall({ ...may, slots: ["home"], goalImpressions: 9000 })).toBeGreaterThan(3000);
  expect(await getShortfall({ ...may, slots: ["home", "grid"], goalImpressions: 9000 })).toBe(0);
});

test("at a lira an impression, the month earned what was delivered", async () => {
  const delivered = sqlite
    .prepare("select sum(min(impressions, goal_impressions)) from campaigns")
    .pluck()
    .get();
  expect(await earningsByMonth()).toEqual([{ month: "2027-04", lira: expect.closeTo(delivered) }]);
});
