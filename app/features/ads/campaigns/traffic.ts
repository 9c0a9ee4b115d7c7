// How a week's visits are spread over its hours, which is how a goal is spread.
import { DAY_MS, HOUR_MS, startOfDay } from "~/lib/input/days";
import { sum } from "~/lib/sum";

/** The traffic that is expected between two instants, in average days. */
export type Traffic = (from: number, to: number) => number;

/** Each hour's percent of a day, from midnight, on a site that is visited in people's free time. */
const PLAIN_DAY = [5, 3, 2, 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 4, 5, 5, 6, 7, 8, 9, 9, 7];
/** `PLAIN_DAY` counts as this many slot views, so it dominates until the site has many more. */
const PLAIN_DAY_WEIGHT = 24;
const DAYS_NEEDED = 3;
/** Advertisers expect days that are much alike, so a weekday's part is at most this far from even. */
const MAX_WEEKDAY_SWING = 0.1;

const WEEK_MS = 7 * DAY_MS;
const A_SUNDAY = startOfDay("1970-01-04");

export const weekdayOf = (day: string) => new Date(day).getUTCDay();

export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? 0) + (sorted[sorted.length >> 1] ?? 0)) / 2;
}

/** `days` has the 24 counts of each recent day. Medians keep a spike or an outage from being expected again. */
export function trafficOf(days: { day: string; hours: number[] }[]): Traffic {
  const known = days.length >= DAYS_NEEDED ? days : [];
  const inHour = (some: typeof days, hour: number) => some.map(({ hours }) => hours[hour] ?? 0);
  const weekdays = Array.from({ length: 7 }, (_, weekday) => {
    const alike = known.filter(({ day }) => weekdayOf(day) === weekday);
    return PLAIN_DAY.map(
      (percent, hour) =>
        median([...inHour(alike, hour), median(inHour(known, hour))]) + (PLAIN_DAY_WEIGHT * percent) / 100,
    );
  });
  const average = sum(weekdays.flat()) / 7;
  const swing = Math.max(MAX_WEEKDAY_SWING, ...weekdays.map((hours) => Math.abs(sum(hours) / average - 1)));
  const week = weekdays.flatMap((hours) => {
    const part = 1 + ((sum(hours) / average - 1) * MAX_WEEKDAY_SWING) / swing;
    return hours.map((count) => (part * count) / sum(hours));
  });
  const before = week.map((_, hour) => sum(week.slice(0, hour)));

  function until(instant: number) {
    const weeks = Math.floor((instant - A_SUNDAY) / WEEK_MS);
    const hours = (instant - A_SUNDAY - weeks * WEEK_MS) / HOUR_MS;
    const hour = Math.floor(hours);
    return 7 * weeks + (before[hour] ?? 0) + (hours - hour) * (week[hour] ?? 0);
  }
  return (from, to) => (to > from ? until(to) - until(from) : 0);
}
