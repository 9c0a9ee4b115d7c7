import { dayOf, timeOf } from "./days";

const whole = new Intl.NumberFormat("tr-TR");
const percent = new Intl.NumberFormat("tr-TR", { style: "percent", minimumFractionDigits: 2 });

export const formatNumber = (value: number) => whole.format(value);

/** A dash where there is nothing to divide by. */
export const formatRate = (part: number, total: number) => (total ? percent.format(part / total) : "–");

const wholePercent = new Intl.NumberFormat("tr-TR", { style: "percent" });

/** Like `formatRate`, in whole percents. */
export const formatShare = (part: number, total: number) => (total ? wholePercent.format(part / total) : "–");

/** As in ▲ %12. Empty where there was nothing before. */
export function formatChange(now: number, before: number) {
  if (before === 0) return "";
  const share = formatShare(Math.abs(now - before), before);
  return share === formatShare(0, 1) ? "Aynı" : `${now > before ? "▲" : "▼"}\u00a0${share}`;
}

/** 2026-03-09 becomes 09.03.2026. */
export const formatDay = (day: string) => day.split("-").reverse().join(".");

const monthName = new Intl.DateTimeFormat("tr-TR", { month: "long", year: "numeric", timeZone: "UTC" });

/** 2026-03 becomes Mart 2026. */
export const formatMonth = (month: string) => monthName.format(new Date(month));

/** As in 09.03.2026 14:05, in Istanbul. */
export const formatInstant = (instant: number) => `${formatDay(dayOf(instant))} ${timeOf(instant)}`;

/** How a feature's fields read to an operator. Without `describe`, a value reads as it is. */
export interface FieldWords {
  labels: Record<string, string>;
  /** The fields that hold the address of a picture. */
  pictures?: string[];
  describe?(name: string, value: unknown): string | undefined;
}

export function describeValue({ describe }: FieldWords, name: string, value: unknown) {
  if (value == null || String(value) === "") return "(boş)";
  if (typeof value === "boolean") return value ? "Evet" : "Hayır";
  return (
    describe?.(name, value) ?? (typeof value === "number" ? formatNumber(value) : [value].flat().join(", "))
  );
}

export const formatHour = (hour: number) => `${String(hour).padStart(2, "0")}:00`;

/** Cuts a long text after a word. */
export function truncate(maxChars: number, text: string) {
  if (text.length <= maxChars) return text;
  const start = text.slice(0, maxChars - 1).replace(/\s+\S*$/, "");
  return `${start.toWellFormed()}…`;
}
