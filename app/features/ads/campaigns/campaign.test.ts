import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { bySlot, createForecast, effectOf } from "./inventory";
import { daysOf } from "~/lib/input/range";
import { dueAt, shareAmongBehind } from "./pacing";
import { progressOf } from "./progress.server";
import { parseNewCampaign } from "./schema.server";
import { checkShares } from "./shares.server";
import { trafficOf } from "./traffic";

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
const PLAIN = trafficOf([]);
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
    PLAIN,
  );
  expect(progress).toMatchObject({ due: 10_056, pace: { label }, likelyEnd });
});

test("a campaign that is never seen doesn't take all of the slot from the others that are behind", () => {
  const entrants = [0, 9000, 11_000].map((impressions) => ({ campaign: { ...APRIL, impressions } }));
  expect(shareAmongBehind(entrants, NOW, PLAIN).map(({ share }) => share)).toEqual([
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
  const history = [{ day: "2027-03-01", inventory: bySlot((slot) => (slot === "gameSplash" ? 0 : 1000)) }];
  const [first, second] = [
    { ...APRIL, slots: firstSlots, goalImpressions: firstGoal },
    { ...APRIL, slots, goalImpressions },
  ];
  const outlook = { history, traffic: PLAIN, now: Date.now() };
  expect(Math.abs(effectOf(second, outlook, [first]).lacking - lacking)).toBeLessThan(10);
  const tableOf = (...bookings) =>
    createForecast(outlook, bookings)(daysOf({ from: "2027-04-01", to: "2027-04-30" }));
  expect(tableOf(first, second)).toEqual(tableOf(second, first));
  expect(tableOf(first, second).some(({ free }) => free < 0)).toBe(lacking > 0);
});

test("what is due follows the site's own hours and weekdays, and ignores a spike", () => {
  const days = daysOf({ from: "2027-03-01", to: "2027-03-28" }).map((day) => {
    const hours = Array(24).fill(0);
    // Sundays are twice as busy, and in the morning.
    if (new Date(day).getUTCDay() === 0) hours[9] = 20_000;
    else hours[14] = 10_000;
    if (day === "2027-03-10") hours[3] = 900_000;
    return { day, hours };
  });
  const dueBetween = (day, from, to) =>
    [to, from]
      .map((time) => dueAt(APRIL, Date.parse(at(day, time)), trafficOf(days)))
      .reduce((a, b) => a - b);
  expect(dueBetween("2027-04-07", "00:00", "14:00")).toBeLessThan(5);
  expect(dueBetween("2027-04-07", "14:00", "15:00")).toBeCloseTo(987, -1);
  expect(dueBetween("2027-04-04", "09:00", "10:00")).toBeCloseTo(1106, -1);
});

test("whatever the traffic was, what is due never falls, and reaches the goal by the end", () => {
  const hours = fc.array(fc.oneof(fc.constant(0), fc.nat(1e6)), { minLength: 24, maxLength: 24 });
  const instant = fc.integer({ min: Date.parse(APRIL.startsAt), max: Date.parse(APRIL.endsAt) });
  fc.assert(
    fc.property(fc.array(hours, { maxLength: 9 }), instant, instant, (days, a, b) => {
      const traffic = trafficOf(days.map((hours, index) => ({ day: `2027-03-0${index + 1}`, hours })));
      expect(dueAt(APRIL, Math.min(a, b), traffic)).toBeLessThanOrEqual(
        dueAt(APRIL, Math.max(a, b), traffic),
      );
      expect(dueAt(APRIL, Date.parse(APRIL.endsAt), traffic)).toBe(30_000);
    }),
    { seed: 24, numRuns: 60 },
  );
});

test("shares are refused exactly when some slot would pass 100 on some day", () => {
  const share = fc.record({
    first: fc.integer({ min: 1, max: 5 }),
    length: fc.integer({ min: 1, max: 4 }),
    slots: fc.subarray(["home", "grid"], { minLength: 1 }),
    sharePercent: fc.constantFrom(20, 40, 60),
  });
  const dated = (one) => ({
    ...one,
    name: "A",
    startsAt: at(`2027-04-0${one.first}`),
    endsAt: at(`2027-04-0${one.first + one.length}`),
  });
  fc.assert(
    fc.property(share, fc.array(share, { maxLength: 4 }), (own, others) => {
      const holds = ({ first, length, slots }, day, slot) =>
        day >= first && day < first + length && slots.includes(slot);
      const soldOn = (day, slot) =>
        [own, ...others].reduce((sum, one) => sum + (holds(one, day, slot) ? one.sharePercent : 0), 0);
      const isOver = own.slots.some((slot) =>
        [1, 2, 3, 4, 5, 6, 7, 8].some((day) => holds(own, day, slot) && soldOn(day, slot) > 100),
      );
      const check = expect(() => checkShares(dated(own), others.map(dated)));
      (isOver ? check : check.not).toThrow("%100'ü geçemez");
    }),
    { seed: 24, numRuns: 300 },
  );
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
