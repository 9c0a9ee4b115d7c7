// A date and time in a file, as people and their programs write them. Without a zone, it is Istanbul's.
import { MONTH_STARTS } from "~/features/games/schema.server";
import { dayOf, instantOfTyped, startOfDay } from "~/lib/input/days";
import { fold } from "~/lib/input/fold";

const MAX_CHARS = 60;
const TIME =
  /(?:[ ,]+(?:saat |at |- )?|t)(\d\d?)[:.](\d\d)(?::(\d\d)(\.\d+)?)? ?([ap]m)? ?(z|utc|gmt|[+-]\d\d(?::?\d\d)?)?$/;
const WEEKDAY = /\b(pazartesi|sali|carsamba|persembe|cumartesi|cuma|pazar|[a-z]+day)\b/;

const twoDigits = (number: string | number) => String(number).padStart(2, "0");

const monthNumberOf = (word: string) =>
  Number(word) || MONTH_STARTS.findIndex((starts) => new RegExp(`^(${starts})`).test(word)) + 1;

/** As YYYY-MM-DD, or "" if it is no date or its month could be either number, as in 03/04/2027. */
function dayIn(text: string) {
  const parts = text.replace(WEEKDAY, "").match(/\d+|[a-z]+/g) ?? [];
  if (parts.length !== 3) return "";
  const [first = "", second = "", third = ""] = parts;
  const join = (year: string, month: string, day: string) =>
    `${year}-${twoDigits(monthNumberOf(month))}-${twoDigits(day)}`;
  if (/^\d{4}$/.test(first)) return join(first, second, third);
  if (!Number(first)) return join(third, first, second);
  // With dots, the day always comes first.
  if (!Number(second) || text.includes(".") || Number(first) > 12) return join(third, second, first);
  return Number(second) > 12 || Number(first) === Number(second) ? join(third, first, second) : "";
}

/** Takes 9.03.2027 14:05, 9 Mart 2027 14.05, 2027-03-09T11:05:00Z and their like. Anything else is NaN. */
export function instantOfWritten(written: string) {
  if (written.length > MAX_CHARS) return NaN;
  const text = fold(written);
  const [time = "", hour = "0", minute = "00", second = "00", fraction = "", half, zone] =
    TIME.exec(text) ?? [];
  const day = dayIn(text.slice(0, text.length - time.length));
  const hours = half && Number(hour) <= 12 ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : hour;
  const local = `${day}T${twoDigits(hours)}:${minute}:${second}${fraction}`;
  const inIstanbul = instantOfTyped(local);
  if (!zone || Number.isNaN(inIstanbul)) return inIstanbul;
  return Date.parse(local + (/\d/.test(zone) ? zone.padEnd(5, "0") : "Z"));
}

/** As 09.03.2027 14:05. Seconds are written only if it has any, so that an import gives the same instant. */
export function writeInstant(instant: number) {
  const day = dayOf(instant);
  const time = new Date(instant - startOfDay(day)).toISOString().slice(11, -1);
  return `${day.split("-").reverse().join(".")} ${time.replace(/(:00)?\.000$/, "")}`;
}
