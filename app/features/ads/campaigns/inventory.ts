// What there is to sell: the chances that each slot is expected to have, and what campaigns' goals take of them.
import { chunksOf } from "~/lib/chunks";
import { DAY_MS, dayOf, startOfDay } from "~/lib/days";
import { daysOf, lastDayOf } from "~/lib/range";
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
  return bySlot((slot) => median(alike.map(({ chances }) => chances[slot])));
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

/** Those with the fewest slots choose first. Each takes of what is free, and whatever that lacks is overbooked. */
function bookDay(day: string, history: History, bookings: Booking[], now: number) {
  const [from, to] = [Math.max(now, startOfDay(day)), startOfDay(day) + DAY_MS];
  const whole = expectedOn(day, history);
  const expected = bySlot((slot) => (whole[slot] * Math.max(0, to - from)) / DAY_MS);
  const booked = bySlot(() => 0);
  for (const booking of bookings.toSorted((a, b) => a.slots.length - b.slots.length)) {
    const need = needBetween(from, to, booking, now);
    const free = bySlot((slot) =>
      booking.slots.includes(slot) ? Math.max(0, expected[slot] - booked[slot]) : 0,
    );
    const allFree = sum(Object.values(free));
    const taken = Math.min(need, allFree);
    for (const slot of booking.slots)
      booked[slot] += (taken && (taken * free[slot]) / allFree) + (need - taken) / booking.slots.length;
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

/** By how much a booking's slots would be overbooked. A week at a time, since a weekend makes up for its weekdays. */
export function shortfallOf(booking: Booking, history: History, others: Booking[], now: number) {
  const days = daysOf({
    from: dayOf(Math.max(now, Date.parse(booking.startsAt))),
    to: lastDayOf(booking.endsAt),
  });
  const lacking = [...chunksOf(days, 7)].map((week) => {
    const own = inventoryOf(week, history, [...others, booking], now).filter(({ slot }) =>
      booking.slots.includes(slot),
    );
    return Math.max(0, -sum(own.map(({ free }) => free)));
  });
  return sum(lacking);
}
