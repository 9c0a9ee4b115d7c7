// Every percentage in a report compares two equally long stretches that were both counted whole.
import { addDays } from "~/lib/input/days";
import { formatShare } from "~/lib/input/format";
import { lengthOf, type Range } from "~/lib/input/range";

export interface Compared<Side> {
  now: Side;
  before: Side;
}

/**
 * The finished days of a range, and the same days of the period just before it. Counting began partway through the day
 * `since`, so that period has to begin later.
 */
export function comparedDays(range: Range, today: string, since: string): Compared<Range> | undefined {
  const length = lengthOf(range);
  const { from } = range;
  const to = range.to < today ? range.to : addDays(today, -1);
  if (from > to || addDays(from, -length) <= since) return undefined;
  return { now: { from, to }, before: { from: addDays(from, -length), to: addDays(to, -length) } };
}

/** Whether a change says something of the figure beside it. It doesn't if much of that figure came today, and wasn't compared. */
export const speaksFor = (figure: number, { now }: Compared<number | null>) => 3 * (now ?? 0) >= 2 * figure;

export function formatChange({ now, before }: Compared<number | null>) {
  if (now === null || before === null || now + before === 0) return "";
  if (before === 0) return "Önce 0";
  const share = formatShare(Math.abs(now - before), before);
  return share === formatShare(0, 1) ? "Aynı" : `${now > before ? "▲" : "▼"}\u00a0${share}`;
}
