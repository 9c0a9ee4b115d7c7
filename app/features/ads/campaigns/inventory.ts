// What there is to sell: the inventory that each slot is expected to have, and what shares and goals take of them.
import { groupBy } from "~/lib/group-by";
import { chunksOf } from "~/lib/runtime/chunks";
import { DAY_MS, dayOf, startOfDay } from "~/lib/input/days";
import { daysOf, lastDayOf } from "~/lib/input/range";
import { sum } from "~/lib/sum";
import { PAGE_SLOTS, type PageSlot } from "../ad";
import { dealOf, type Campaign } from "./campaign";
import { median, weekdayOf, type Traffic } from "./traffic";

export const HISTORY_DAYS_NEEDED = 7;
export const HISTORY_DAYS_USED = 28;

type BySlot = Record<PageSlot, number>;
/** Each past day's inventory, the oldest first, with no day missing. */
export type History = { day: string; inventory: BySlot }[];
export type Booking = Pick<
  Campaign,
  "startsAt" | "endsAt" | "slots" | "goalImpressions" | "sharePercent" | "impressions"
>;

interface ForecastInput {
  history: History;
  traffic: Traffic;
  now: number;
}

export const bySlot = (valueOf: (slot: PageSlot) => number) =>
  Object.fromEntries(PAGE_SLOTS.map((slot) => [slot, valueOf(slot)])) as BySlot;

/** The median of the same weekday, so that neither a spike nor an outage is expected again. */
function expectationOf(history: History) {
  const medians = (days: History) => bySlot((slot) => median(days.map(({ inventory }) => inventory[slot])));
  const byWeekday = new Map(
    [...groupBy(history, ({ day }) => weekdayOf(day))].map(([weekday, alike]) => [weekday, medians(alike)]),
  );
  return (day: string) => byWeekday.get(weekdayOf(day)) ?? medians(history);
}

/** Every non-empty subset of the slots. */
const groupsOf = (slots: PageSlot[]) =>
  slots.reduce<PageSlot[][]>(
    (groups, slot) => [...groups, [slot], ...groups.map((group) => [...group, slot])],
    [],
  );

/** The bookings of each set of slots, with what doesn't depend on the day worked out once. */
function demandsOf({ traffic, now }: ForecastInput, bookings: Booking[]) {
  return [...groupBy(bookings, ({ slots }) => slots.join()).values()].map((alike) => ({
    slots: alike[0].slots,
    terms: alike.map(({ startsAt, endsAt, sharePercent, goalImpressions, impressions }) => {
      const start = Math.max(now, Date.parse(startsAt));
      const end = Date.parse(endsAt);
      const left = Math.max(0, (goalImpressions ?? 0) - impressions);
      // What is left of a goal is spread as pacing will spread it.
      return { start, end, share: (sharePercent ?? 0) / 100, perTraffic: left / traffic(start, end) };
    }),
  }));
}

/**
 * Shares are booked first. The group of slots that is most in demand, by goals that have nowhere else to go, is filled evenly, and then
 * the same is done with the rest. So a slot is overbooked only if no way of sharing would fit, in whatever order.
 */
function bookDay(
  day: string,
  whole: BySlot,
  { traffic, now }: ForecastInput,
  demands: ReturnType<typeof demandsOf>,
) {
  const midnight = startOfDay(day);
  const from = Math.max(now, midnight);
  const to = midnight + DAY_MS;
  const ofDay = traffic(midnight, to);
  const expected = bySlot((slot) => (whole[slot] * traffic(from, to)) / ofDay);
  const booked = bySlot(() => 0);
  const goals = demands.map(({ slots, terms }) => {
    let need = 0;
    for (const { start, end, share, perTraffic } of terms) {
      const overlap = traffic(Math.max(from, start), Math.min(to, end));
      if (overlap === 0) continue;
      for (const slot of slots) booked[slot] += (whole[slot] * overlap * share) / ofDay;
      need += perTraffic * overlap;
    }
    return { slots, need };
  });
  // A slot with no room still takes what is booked in it alone.
  const room = bySlot((slot) => Math.max(1e-9, expected[slot] - booked[slot]));
  const roomIn = (slot: PageSlot) => room[slot];
  let open = goals.filter(({ need }) => need > 0);
  while (open.length > 0) {
    const loads = groupsOf([...new Set(open.flatMap(({ slots }) => slots))]).map((group) => {
      const inside = open.filter(({ slots }) => slots.every((slot) => group.includes(slot)));
      return { group, load: sum(inside.map(({ need }) => need)) / sum(group.map(roomIn)) };
    });
    const { group, load } = loads.reduce((most, one) => (one.load > most.load ? one : most));
    for (const slot of group) booked[slot] += load * roomIn(slot);
    open = open
      .map(({ slots, need }) => ({ slots: slots.filter((slot) => !group.includes(slot)), need }))
      .filter(({ slots }) => slots.length > 0);
  }
  return { expected, booked };
}

/** Returns a function that sums the remaining inventory of some days. `free` is negative in an overbooked slot. */
export function createForecast(input: ForecastInput, bookings: Booking[]) {
  const known = new Map<string, ReturnType<typeof bookDay>>();
  const expectedOn = expectationOf(input.history);
  const demands = demandsOf(input, bookings);
  return (days: string[]) => {
    for (const day of days)
      if (!known.has(day)) known.set(day, bookDay(day, expectedOn(day), input, demands));
    return PAGE_SLOTS.map((slot) => {
      const total = (figure: "expected" | "booked") =>
        Math.round(sum(days.map((day) => known.get(day)?.[figure][slot] ?? 0)));
      const expected = total("expected");
      const booked = total("booked");
      return { slot, expected, booked, free: expected - booked };
    });
  };
}
type Forecast = ReturnType<typeof createForecast>;
export type Inventory = ReturnType<Forecast>;

/** Sums a week at a time, since a busy weekend makes up for its weekdays. */
function roomOf(forecast: Forecast, days: string[], slots: PageSlot[]) {
  const rows = [...chunksOf(days, 7)].flatMap(forecast).filter(({ slot }) => slots.includes(slot));
  return {
    expected: sum(rows.map(({ expected }) => expected)),
    free: sum(rows.map(({ free }) => Math.max(0, free))),
    lacking: sum(rows.map(({ free }) => Math.max(0, -free))),
  };
}

/** The days from now on that all of the bookings have. */
function commonDays(now: number, ...bookings: Booking[]) {
  const from = dayOf(Math.max(now, ...bookings.map(({ startsAt }) => Date.parse(startsAt))));
  const to = bookings.map(({ endsAt }) => lastDayOf(endsAt)).sort()[0] ?? from;
  return from > to ? [] : daysOf({ from, to });
}

/** A campaign with neither a share nor a goal is squeezed out when less than this part of its slots is free. */
const MIN_FREE_PART = 0.02;

/**
 * What saving a booking would do, replacing `stored` if it is an edit: how many impressions goals would lack, which
 * other campaigns would suffer, and whether it would itself get nothing. Problems that the stored terms already had
 * aren't reported again.
 */
export function effectOf<Other extends Booking>(
  booking: Booking,
  input: ForecastInput,
  others: Other[],
  stored?: Booking,
) {
  const without = createForecast(input, others);
  const after = createForecast(input, [...others, booking]);
  const before = stored ? createForecast(input, [...others, stored]) : without;
  const isFull = (forecast: Forecast, days: string[], { slots }: Booking) => {
    const { free, expected } = roomOf(forecast, days, slots);
    return free < MIN_FREE_PART * expected;
  };
  const lacksMore = (days: string[], { slots, goalImpressions }: Booking) =>
    // Rounding, and the time between forecasts, move the figure a little.
    roomOf(after, days, slots).lacking - roomOf(before, days, slots).lacking >
    Math.max(1, (goalImpressions ?? 0) / 100);

  const days = commonDays(input.now, booking);
  const lacking = roomOf(after, days, PAGE_SLOTS).lacking - roomOf(without, days, PAGE_SLOTS).lacking;
  return {
    lacking: lacksMore(days, { ...booking, slots: PAGE_SLOTS }) ? lacking : 0,
    squeezed: others.filter((other) => {
      const common = commonDays(input.now, booking, other);
      if (dealOf(other) === "goal") return lacksMore(common, other);
      return dealOf(other) === "rest" && isFull(after, common, other) && !isFull(before, common, other);
    }),
    getsNothing:
      dealOf(booking) === "rest" &&
      isFull(after, days, booking) &&
      !(stored && dealOf(stored) === "rest" && isFull(before, commonDays(input.now, stored), stored)),
  };
}
