import { formatDay, formatHour } from "~/lib/input/format";
import { daysOf } from "~/lib/input/range";
import type { Overview } from "./overview.server";

/** The drawing is this many units wide and high, and is stretched to its box. */
export const CHART_UNITS = 1000;
/** A line through so few days would say less than bars do. */
const MAX_BAR_DAYS = 7;
const MIN_BAR_UNITS = 10;

/** A round top for the axis, whose half is a whole number too. */
export function axisTop(highest: number) {
  const magnitude = 10 ** Math.max(0, Math.floor(Math.log10(highest)));
  const tops = [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10].map((step) => step * magnitude);
  return Math.min(...tops.filter((top) => top >= highest && top % 2 === 0));
}

/** Each day has an equal band of the width. This is its middle, from 0 to 1. */
export const middleOf = (index: number, count: number) => (index + 0.5) / count;

/**
 * SVG paths: the `line` to stroke, if any, and the `area` to fill, for the first `finished` days. `running` is a
 * separate bar for the unfinished day after them, which would otherwise look like a sudden drop in the line.
 */
export function shapesOf(
  values: number[],
  top: number,
  finished = values.length,
  hasBars = values.length <= MAX_BAR_DAYS,
) {
  const x = (index: number) => Number((CHART_UNITS * middleOf(index, values.length)).toFixed(1));
  const y = (value: number) => Math.round(CHART_UNITS * (1 - value / top));
  const width = Math.max(MIN_BAR_UNITS, Math.round((0.6 * CHART_UNITS) / Math.max(values.length, 3)));
  const bars = values.map(
    (value, index) => `M${x(index) - width / 2} ${CHART_UNITS}V${y(value)}h${width}V${CHART_UNITS}z`,
  );
  const running = bars[finished];
  if (hasBars || finished < 2) return { area: bars.slice(0, finished).join(""), running };
  const points = values.slice(0, finished).map((value, index) => `${x(index)} ${y(value)}`);
  const line = `M${points.join(" ")}`;
  return { line, area: `${line}V${CHART_UNITS}H${x(0)}z`, running };
}

/** Names a report's days, or its one day's hours. `finished` of them are over. Labels stand under their bars, or else span the axis. */
export function axisOf({ range, today, hourNow }: Overview) {
  if (hourNow !== undefined) {
    const finished = range.from === today ? hourNow : 24;
    return {
      names: Array.from({ length: 24 }, (_, hour) =>
        hour === finished ? "bu saat, şimdiye dek" : `${formatHour(hour)}–${formatHour(hour + 1)}`,
      ),
      finished,
      hasBars: true,
      labels: [0, 6, 12, 18, 24].map(formatHour),
      areLabelsUnder: false,
    };
  }
  const days = daysOf(range);
  const hasBars = days.length <= MAX_BAR_DAYS;
  const labelled = [0, Math.floor(days.length / 2), days.length - 1];
  const labelOf = (day: string, chars?: number) => (day === today ? "Bugün" : formatDay(day).slice(0, chars));
  return {
    names: days.map((day) => (day === today ? "bugün, şimdiye dek" : formatDay(day))),
    finished: days.filter((day) => day < today).length,
    hasBars,
    areLabelsUnder: hasBars,
    labels: hasBars
      ? days.map((day) => labelOf(day, "31.12".length))
      : days.filter((_, index) => labelled.includes(index)).map((day) => labelOf(day)),
  };
}
