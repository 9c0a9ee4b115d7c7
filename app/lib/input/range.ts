import { addDays, DAY_MS, dayOf, isDay, startOfDay } from "./days";
import { fieldError, fieldErrors } from "../http/errors";
import { formatDay } from "./format";

/** Days in Istanbul, both included. */
export interface Range {
  from: string;
  to: string;
}

export const RANGE_LABELS = { from: "Başlangıç", to: "Bitiş" };
const DEFAULT_RANGE_DAYS = 30;
export const MAX_RANGE_DAYS = 731;

export const lengthOf = ({ from, to }: Range) => (startOfDay(to) - startOfDay(from)) / DAY_MS + 1;

const daysUpTo = (to: string, count: number): Range => ({ from: addDays(to, 1 - count), to });

const monthUpTo = (to: string): Range => ({ from: `${to.slice(0, 8)}01`, to });

export const daysOf = (range: Range) =>
  Array.from({ length: lengthOf(range) }, (_, index) => addDays(range.from, index));

export const firstDayOf = (startsAt: string) => dayOf(Date.parse(startsAt));
/** `endsAt` is the first instant after the end. */
export const lastDayOf = (endsAt: string) => dayOf(Date.parse(endsAt) - 1);

export const rangeOf = ({ startsAt, endsAt }: { startsAt: string; endsAt: string }): Range => ({
  from: firstDayOf(startsAt),
  to: lastDayOf(endsAt),
});

export const formatRange = ({ from, to }: Range) =>
  from === to ? formatDay(from) : `${formatDay(from)} – ${formatDay(to)}`;

/** The preset ranges. Their links carry the name and not the days, which would be wrong after midnight. */
export const shortcutsOf = (today: string) => [
  { name: "today", label: "Bugün", ...daysUpTo(today, 1) },
  { name: "yesterday", label: "Dün", ...daysUpTo(addDays(today, -1), 1) },
  { name: "7d", label: "Son 7 Gün", ...daysUpTo(today, 7) },
  { name: "30d", label: "Son 30 Gün", ...daysUpTo(today, DEFAULT_RANGE_DAYS) },
  { name: "month", label: "Bu Ay", ...monthUpTo(today) },
  { name: "last-month", label: "Geçen Ay", ...monthUpTo(addDays(monthUpTo(today).from, -1)) },
  { name: "year", label: "Son 1 Yıl", ...daysUpTo(today, 365) },
];

/** Fills in the ends that weren't given: the range ends today, and is 30 days long. Checks nothing. */
export function completeRange(given: Partial<Range>, today: string): Range {
  const to = given.to ?? today;
  return { from: given.from ?? daysUpTo(isDay(to) ? to : today, DEFAULT_RANGE_DAYS).from, to };
}

const whyNoDay = (text: string) =>
  /^(?!2\d{3}-)\d{4,}-\d\d-\d\d$/.test(text)
    ? "2000 ile 2999 yılları arasında olmalı"
    : "takvimde olan bir gün olmalı (2026-03-09 gibi)";

/** Throws, with a message for the field at fault, unless a report can be made of the range. */
export function checkRange(range: Range) {
  const impossible = (["from", "to"] as const)
    .filter((end) => !isDay(range[end]))
    .map((end) => [end, `${RANGE_LABELS[end]} ${whyNoDay(range[end])}`] as const);
  if (impossible.length > 0) throw fieldErrors(Object.fromEntries(impossible));
  if (range.to < range.from) throw fieldError("to", "Bitiş, başlangıçtan önce olamaz");
  if (lengthOf(range) > MAX_RANGE_DAYS)
    throw fieldError("from", `Tarih aralığı en fazla ${MAX_RANGE_DAYS} gün (iki yıl) olabilir`);
}
