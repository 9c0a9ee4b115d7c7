// The figures that a report has totals and a chart of.
import { pathOf } from "~/lib/http/paths";
import { formatNumber, formatRate, formatShare } from "~/lib/input/format";
import { isOfAds, type Counts, type Report } from "./report";

const RATES = {
  clickRate: { part: "clicks", whole: "impressions", format: formatRate },
  playRate: { part: "players", whole: "visits", format: formatShare },
} as const;

type Rate = keyof typeof RATES;
export type Measure = Rate | "visitors" | "plays" | "impressions" | "clicks" | "turnedAway" | "visits";

export const isRate = (measure: Measure): measure is Rate => measure in RATES;

/** A rate is in percent, and there is none without something to divide by. */
export function valueOf(measure: Measure, counts: Counts) {
  if (!isRate(measure)) return counts[measure];
  const { part, whole } = RATES[measure];
  return counts[whole] > 0 ? (100 * counts[part]) / counts[whole] : null;
}

export const formatValue = (measure: Measure, value: number | null) =>
  isRate(measure) ? RATES[measure].format(value ?? 0, value === null ? 0 : 100) : formatNumber(value ?? 0);

export const formatMeasure = (measure: Measure, counts: Counts) =>
  formatValue(measure, valueOf(measure, counts));

/** Whoever lands on a game's page has played, so its share of players says nothing. */
export const isGamePath = (path: string) => path.startsWith(pathOf("game"));

const AD_MEASURES: Measure[] = ["impressions", "clicks", "clickRate"];

export function measuresOf({ filter, totals }: Report): Measure[] {
  const { only } = filter;
  if (isOfAds(filter)) return AD_MEASURES;
  if (!only)
    return ["visitors", "plays", ...(totals.turnedAway > 0 ? ["turnedAway" as const] : []), ...AD_MEASURES];
  if (only.kind === "game") return ["plays"];
  return only.kind === "landing" && isGamePath(only.name) ? ["visits"] : ["visits", "playRate"];
}
