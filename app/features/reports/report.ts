import { AD_LABELS } from "~/features/ads/labels";
import { oneOf } from "~/lib/http/search-params";
import { today } from "~/lib/input/days";
import { completeRange, shortcutsOf, type Range } from "~/lib/input/range";

/** Counts from API clients are never added to those from our pages. */
export const NO_COUNTS = {
  visitors: 0,
  plays: 0,
  impressions: 0,
  clicks: 0,
  turnedAway: 0,
  visits: 0,
  players: 0,
  apiPlays: 0,
  apiImpressions: 0,
  apiClicks: 0,
};
export type Counts = typeof NO_COUNTS;
export type AdCounts = Pick<Counts, "impressions" | "clicks">;

export function totalOf(all: Counts[]) {
  const total = { ...NO_COUNTS };
  for (const name of Object.keys(total) as (keyof Counts)[])
    for (const counts of all) total[name] += counts[name];
  return total;
}

/** An ad, a campaign or a game. One that was deleted keeps its past days under its last name. */
export interface Subject {
  id: string;
  name: string;
  isDeleted: boolean;
}

export const nameOf = ({ name, isDeleted }: Subject) => (isDeleted ? `${name} (silindi)` : name);

/** `id` is its ad's, and `days` are the first and the last on which it was counted. */
export type Picture = AdCounts & { id: string; name: string; imageUrl: string; days?: Range };

/** A report's days. What its filter doesn't ask for is zero. */
export interface Report {
  filter: ReportFilter;
  totals: Counts;
  days: (Counts & { day: string })[];
}

/** What a report can be narrowed to, besides an ad or a campaign. The first three are lists of the audience. */
const NARROWINGS = ["source", "landing", "campaign", "game"] as const;
export interface Narrowing {
  kind: (typeof NARROWINGS)[number];
  /** As it is stored, so it may be empty. */
  name: string;
}

/** `ad` and `campaign` are ids. Without them and `only`, it is the whole site's. */
export interface ReportFilter extends Range {
  ad: string;
  campaign: string;
  only?: Narrowing;
}

export const writeNarrowing = ({ kind, name }: Narrowing) => `${kind}:${name}`;

function readNarrowing(text: string) {
  const [start = "", ...rest] = text.split(":");
  const kind = oneOf(NARROWINGS, start);
  return kind && { kind, name: rest.join(":") };
}

export function readFilter(params: URLSearchParams): ReportFilter {
  const { from, to } =
    shortcutsOf(today()).find(({ name }) => name === params.get("range")) ??
    completeRange({ from: params.get("from") ?? undefined, to: params.get("to") ?? undefined }, today());
  const ad = params.get("ad") ?? "";
  const campaign = params.get("campaign") ?? "";
  return {
    from,
    to,
    ad,
    campaign,
    only: ad || campaign ? undefined : readNarrowing(params.get("only") ?? ""),
  };
}

/** The parameters that narrow a report as the filter does. */
export const searchOf = ({ ad, campaign, only }: ReportFilter) => ({
  ad,
  campaign,
  only: only && writeNarrowing(only),
});

export const isOfAds = ({ ad, campaign }: ReportFilter) => Boolean(ad || campaign);
export const isOfSite = (filter: ReportFilter) => !isOfAds(filter) && !filter.only;

export const REPORT_LABELS = {
  day: "Tarih",
  ad: "Reklam",
  campaign: AD_LABELS.campaignId,
  slot: "Alan",
  game: "Oyun",
  visitors: "Ziyaretçi",
  plays: "Görüntülenme",
  impressions: AD_LABELS.impressions,
  clicks: AD_LABELS.clicks,
  clickRate: AD_LABELS.clickRate,
  turnedAway: "Geri Çevrilen",
  visits: "Ziyaret",
  playRate: "Oynayan",
};
