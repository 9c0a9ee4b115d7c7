// What there is to sell: the chances that each slot is expected to have, and what campaigns' goals take of them.
import { chunksOf } from "~/lib/runtime/chunks";
import { DAY_MS, dayOf, startOfDay } from "~/lib/input/days";
import { daysOf, lastDayOf } from "~/lib/input/range";
import type { PageSlot } from "../ad";
import { PAGE_SLOTS } from "../ad";
import type { Campaign } from "./campaign";

export const HISTORY_DAYS_NEEDED = 7;
export const HISTORY_DAYS_USED = 28;

type BySlot = Record<PageSlot, number>;
/** Each past day's chances, the oldest first, with no day missing. */
export type History = { day: string; chances: BySlot }[];
export type Booking = Pick<Campaign, "startsAt" | "endsAt" | "slots" | "goalImpressions" | "impressions">;

export const bySlot = (valueOf: (slot: PageSlot) => number) =>
  Object.fromEntries(PAGE_SLOTS.map((slot) => [slot, valueOf(slot)])) as BySlot;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const weekdayOf = (day: string) => new Date(day).getUTCDay();

function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? 0) + (sorted[sorted.length >> 1] ?? 0)) / 2;
}

/** The median of the same weekday, so that neither a spike nor an outage is expected again. */
function expectedOn(day: string, history: History) {
  const alike = history.filter((past) => weekdayOf(past.day) === weekdayOf(day));
  return bySlot((slot) => median((alike.length > 0 ? alike : history).map(({ chances }) => chances[slot])));
}

/** What is left of a goal is spread evenly over the time that is left. */
function needBetween(
  from: number,
  to: number,
  { startsAt, endsAt, goalImpressions, impressions }: Booking,
  now: number,
) {
  const [start, end] = [Math.max(now, Date.parse(startsAt)), Date.parse(endsAt)];
  const overlap = Math.min(to, end) - Math.max(from, start);
  return overlap > 0 ? (Math.max(0, (goalImpressions ?? 0) - impressions) * overlap) / (end - start) : 0;
}

/** Every choice of one or more of the slots. */
const groupsOf = (slots: PageSlot[]) =>
  slots.reduce<PageSlot[][]>(
    (groups, slot) => [...groups, [slot], ...groups.map((group) => [...group, slot])],
    [],
  );

/**
 * The group of slots that is most in demand, by bookings that have nowhere else to go, is filled evenly, and then
 * the same is done with the rest. So a slot is overbooked only if no way of sharing would fit, in whatever order.
 */
function bookDay(day: string, history: History, bookings: Booking[], now: number) {
  const [from, to] = [Math.max(now, startOfDay(day)), startOfDay(day) + DAY_MS];
  const whole = expectedOn(day, history);
  const expected = bySlot((slot) => (whole[slot] * Math.max(0, to - from)) / DAY_MS);
  // A slot with no chances still takes what is booked in it alone.
  const roomIn = (slot: PageSlot) => expected[slot] + Number.EPSILON;
  const booked = bySlot(() => 0);
  let open = bookings
    .map((booking) => ({ slots: booking.slots, need: needBetween(from, to, booking, now) }))
    .filter(({ need }) => need > 0);
  while (open.length > 0) {
    const loads = groupsOf([...new Set(open.flatMap(({ slots }) => slots))]).map((group) => {
      const inside = open.filter(({ slots }) => slots.every((slot) => group.includes(slot)));
      return { group, load: sum(inside.map(({ need }) => need)) / sum(group.map(roomIn)) };
    });
    const { group, load } = loads.reduce((most, one) => (one.load > most.load ? one : most));
    for (const slot of group) booked[slot] = load * roomIn(slot);
    open = open
      .map(({ slots, need }) => ({ slots: slots.filter((slot) => !group.includes(slot)), need }))
      .filter(({ slots }) => slots.length > 0);
  }
  return { expected, booked };
}

/** For what is still to come of these days. `free` is negative in a slot that is overbooked. */
export function inventoryOf(days: string[], history: History, bookings: Booking[], now: number) {
  const booked = days.map((day) => bookDay(day, history, bookings, now));
  return PAGE_SLOTS.map((slot) => {
    const total = (figure: "expected" | "booked") => Math.round(sum(booked.map((day) => day[figure][slot])));
    return {
      slot,
      expected: total("expected"),
      booked: total("booked"),
      free: total("expected") - total("booked"),
    };
  });
}

/** How many more impressions would be lacking with a booking. A week at a time, since a weekend makes up for its weekdays. */
export function shortfallOf(booking: Booking, history: History, others: Booking[], now: number) {
  const days = daysOf({
    from: dayOf(Math.max(now, Date.parse(booking.startsAt))),
    to: lastDayOf(booking.endsAt),
  });
  const lackingWith = (bookings: Booking[]) =>
    sum(
      [...chunksOf(days, 7)]
        .flatMap((week) => inventoryOf(week, history, bookings, now))
        .map(({ free }) => Math.max(0, -free)),
    );
  return lackingWith([...others, booking]) - lackingWith(others);
}
