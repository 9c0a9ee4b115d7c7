import { expect, test, vi } from "vitest";
import { bySlot, inventoryOf, shortfallOf } from "./inventory";
import { daysOf } from "~/lib/input/range";
import { valuesOfCopy } from "./campaign-form.server";
import { shareAmongBehind } from "./pacing";
import { earningsOf, progressOf } from "./progress";
import { parseNewCampaign } from "./schema.server";

const at = (day, time = "00:00") => `${day}T${time}:00+03:00`;
const APRIL = {
  name: "Nisan",
  advertiser: "Kahve",
  startsAt: at("2027-04-01"),
  endsAt: at("2027-05-01"),
  slots: ["home"],
  goalImpressions: 30_000,
  impressions: 0,
  price: 3000,
};
const NOW = Date.parse(at("2027-04-11"));
vi.useFakeTimers({ now: Date.parse(at("2027-01-01")), toFake: ["Date"] });

test.each([
  [10_000, 7000, "Planlandığı gibi", 30_000],
  [5000, 3500, "5.056 gösterim geride", 15_000],
  [12_000, 7000, "1.944 gösterim önde", 30_000],
])("%d after ten days, %d of them in the last week, is '%s'", (impressions, lately, label, likelyEnd) => {
  const progress = progressOf(
    { ...APRIL, impressions },
    { since: Date.parse(at("2027-04-04")), impressions: lately },
    NOW,
  );
  expect(progress).toMatchObject({ due: 10_056, pace: { label }, likelyEnd });
});

test("a campaign that is never seen doesn't take all of the slot from the others that are behind", () => {
  const entrants = [0, 9000, 11_000].map((impressions) => ({ campaign: { ...APRIL, impressions } }));
  expect(shareAmongBehind(entrants, NOW).map(({ share }) => share)).toEqual([
    expect.closeTo(0.9),
    expect.closeTo(0.1),
  ]);
});

test.each([
  [["gameTop", "gameBottom"], 58_000, ["home", "gameTop"], 30_000, 0],
  [["home", "gameTop"], 40_000, ["gameTop", "gameBottom"], 45_000, 0],
  [["home", "gameTop", "gameBottom"], 90_000, ["home"], 30_000, 30_000],
  [["home"], 10_000, ["home", "gameSplash"], 25_000, 5000],
  [["home"], 10_000, ["gameSplash"], 500, 500],
])("with %j sold %d, %j for %d lacks %d", (firstSlots, firstGoal, slots, goalImpressions, lacking) => {
  const history = [{ day: "2027-03-01", chances: bySlot((slot) => (slot === "gameSplash" ? 0 : 1000)) }];
  const [first, second] = [
    { ...APRIL, slots: firstSlots, goalImpressions: firstGoal },
    { ...APRIL, slots, goalImpressions },
  ];
  expect(Math.abs(shortfallOf(second, history, [first], Date.now()) - lacking)).toBeLessThan(10);
  const tableOf = (...bookings) =>
    inventoryOf(daysOf({ from: "2027-04-01", to: "2027-04-30" }), history, bookings, Date.now());
  expect(tableOf(first, second)).toEqual(tableOf(second, first));
  expect(tableOf(first, second).some(({ free }) => free < 0)).toBe(lacking > 0);
});

test("a price is earned by the goal's impressions and no further, or else by days shown", () => {
  const days = [
    { day: "2027-04-30", impressions: 20_000 },
    { day: "2027-05-01", impressions: 20_000 },
  ];
  expect(earningsOf(APRIL, days)).toEqual([
    { month: "2027-04", lira: 2000 },
    { month: "2027-05", lira: 1000 },
  ]);
  expect(earningsOf({ ...APRIL, goalImpressions: null }, days).map(({ lira }) => lira)).toEqual([100]);
});

test.each([
  ["2027-01-01", "2027-02-01", "2027-02-01", "2027-02-28"],
  ["2027-02-01", "2027-03-01", "2027-03-01", "2027-03-31"],
  ["2027-12-15", "2028-01-15", "2028-01-15", "2028-02-14"],
  ["2027-03-10", "2027-03-17", "2027-04-10", "2027-04-16"],
  ["2027-01-01", "2027-04-01", "2027-04-01", "2027-06-30"],
  ["2026-04-01", "2026-05-01", "2027-01-01", "2027-01-31"],
  ["2027-01-30", "2027-01-31", "2027-02-28", "2027-02-28"],
])("from %s until %s is copied to %s – %s", (start, end, startsAt, endsAt) => {
  expect(valuesOfCopy({ ...APRIL, startsAt: at(start), endsAt: at(end) })).toMatchObject({
    startsAt,
    endsAt,
  });
});

test.each([
  ["12500", 12_500],
  ["12.500", 12_500],
  ["12.500,50 TL", 12_500.5],
  ["₺ 12 500", 12_500],
  ["99.9", 99.9],
  [19.99, 19.99],
])("the price %j is %d lira", (price, lira) =>
  expect(parseNewCampaign({ ...APRIL, price }).price).toBe(lira),
);

test.each(["12,500", "-5", "bin lira", 0.001])("the price %j is refused", (price) => {
  expect(() => parseNewCampaign({ ...APRIL, price })).toThrow("12.500,50 gibi");
});
