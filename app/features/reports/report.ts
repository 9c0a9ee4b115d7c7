import type { PageSlot } from "~/features/ads/ad";
import { AD_LABELS } from "~/features/ads/labels";
import type { LeftOutReason } from "~/features/counts/count";
import { today } from "~/lib/input/days";
import { completeRange, shortcutsOf, type Range } from "~/lib/input/range";

/** Counts from API clients are never added to those from our pages. */
export interface AdCounts {
  impressions: number;
  clicks: number;
  apiImpressions: number;
  apiClicks: number;
}

export interface PlayCounts {
  plays: number;
  apiPlays: number;
}

export interface DayCounts extends AdCounts, PlayCounts {
  day: string;
  visitors: number;
}

/** An ad or a game. One that was deleted keeps its past days under its last name. */
export interface Subject {
  id: string;
  name: string;
  isDeleted: boolean;
}

/** `id` is its ad's, and `days` are the first and the last on which it was counted. */
export type Picture = AdCounts & { id: string; name: string; imageUrl: string; days?: Range };

/** The report of one ad or campaign has no `site`, and nobody's visits or plays in its days. */
export interface Report {
  range: Range;
  /** This day's figures are unfinished. */
  today: string;
  hourNow: number;
  totals: Omit<DayCounts, "day">;
  days: DayCounts[];
  slots: (AdCounts & { slot: PageSlot })[];
  /** In the whole site's report of one day, if all of that day was counted by the hour. */
  hours?: Record<Measure, number>[];
  /** The whole site's report has `ads`, and a campaign's has `pictures`. */
  ads?: (Subject & AdCounts)[];
  pictures?: Picture[];
  /** In the report of one ad or campaign: the different visitors who saw it, on the days for which that is known. */
  reach?: Record<string, number>;
  site?: {
    topGames: (Subject & PlayCounts)[];
    leftOut: { reason: LeftOutReason; count: number }[];
  };
}

/** The same number of days, just before a report's. */
export interface PeriodBefore {
  range: Range;
  totals: Report["totals"];
  /** The day of the site's first count, unless that was before the period. */
  countedSince?: string;
  /** The two periods' sums, without unfinished days and days whose earlier counterpart wasn't wholly counted. */
  comparable: { now: Report["totals"]; before: Report["totals"] };
}

/** `ad` and `campaign` are ids. Without either, it is the whole site's. */
export interface ReportFilter extends Range {
  ad: string;
  campaign: string;
}

export function readFilter(params: URLSearchParams): ReportFilter {
  const { from, to } =
    shortcutsOf(today()).find(({ name }) => name === params.get("range")) ??
    completeRange({ from: params.get("from") ?? undefined, to: params.get("to") ?? undefined }, today());
  return { from, to, ad: params.get("ad") ?? "", campaign: params.get("campaign") ?? "" };
}

export const MEASURES = ["visitors", "plays", "impressions", "clicks"] as const;
export type Measure = (typeof MEASURES)[number];

export const REPORT_LABELS = {
  day: "Tarih",
  ad: "Reklam",
  campaign: AD_LABELS.campaignId,
  slot: "Alan",
  game: "Oyun",
  visitors: "Ziyaretçi",
  plays: "Oynanma",
  impressions: AD_LABELS.impressions,
  clicks: AD_LABELS.clicks,
  clickRate: AD_LABELS.clickRate,
  apiPlays: "API oynanması",
  apiImpressions: "API gösterimi",
  apiClicks: "API tıklaması",
};

export const nameOf = ({ name, isDeleted }: Subject) => (isDeleted ? `${name} (silindi)` : name);
