// A day is a day in Istanbul, written YYYY-MM-DD. Türkiye has kept UTC+3 all year since 2016.

const ISTANBUL_OFFSET_MS = 3 * 3_600_000;
export const HOUR_MS = 3_600_000;
export const DAY_MS = 86_400_000;

export const dayOf = (instant: number) => new Date(instant + ISTANBUL_OFFSET_MS).toISOString().slice(0, 10);

export const today = () => dayOf(Date.now());

export const startOfDay = (day: string) => Date.parse(`${day}T00:00:00Z`) - ISTANBUL_OFFSET_MS;

export const addDays = (day: string, count: number) => dayOf(startOfDay(day) + count * DAY_MS);

export const monthOf = (day: string) => day.slice(0, "2026-03".length);

export const firstOfNextMonth = (day: string) => `${monthOf(addDays(`${monthOf(day)}-01`, 31))}-01`;

/** False for what only looks like a day, such as 30 February. */
export const isDay = (text: string) =>
  /^2\d{3}-\d\d-\d\d$/.test(text) && !Number.isNaN(startOfDay(text)) && dayOf(startOfDay(text)) === text;

export const isMonth = (text: string) => isDay(`${text}-01`);

/** For a date field's 2026-03-09 or 2026-03-09T14:05, in Istanbul. Anything else is NaN. */
export function instantOfTyped(text: string) {
  const [day = "", time = "00:00"] = text.split("T");
  return isDay(day) ? startOfDay(day) + Date.parse(`1970-01-01T${time}Z`) : NaN;
}

/** What a form gives in the place of an instant when its day is none, so that the message can speak of days. */
export const NO_SUCH_DAY = Symbol("no such day");

/** HH:MM in Istanbul. */
export const timeOf = (instant: number) => new Date(instant + ISTANBUL_OFFSET_MS).toISOString().slice(11, 16);

export const hourOf = (instant: number) => new Date(instant + ISTANBUL_OFFSET_MS).getUTCHours();

/** False for an instant that lies ahead, as one does after the clock has been set back. */
export function isWithinLast(spanMs: number, instant: number) {
  const age = Date.now() - instant;
  return age >= 0 && age < spanMs;
}
