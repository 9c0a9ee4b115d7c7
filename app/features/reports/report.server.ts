import { sql } from "kysely";
import { db } from "~db/connection";
import { PAGE_SLOTS } from "~/features/ads/ad";
import { AD_MESSAGES } from "~/features/ads/messages";
import { CAMPAIGN_MESSAGES } from "~/features/ads/campaigns/campaign";
import { LEFT_OUT_LABELS, type LeftOutReason } from "~/features/counts/count";
import { AppError, fieldError, type FieldErrors } from "~/lib/http/errors";
import { addDays, today } from "~/lib/input/days";
import { checkRange, daysOf, type Range } from "~/lib/input/range";
import { listReportedAds, listReportedCampaigns, NO_AD_COUNTS, plus, sumAdCounts } from "./ad-counts.server";
import { sumPlays } from "./game-counts.server";
import type { DayCounts, PeriodBefore, Report, ReportFilter, Subject } from "./report";

const within = ({ from, to }: Range) => sql<boolean>`day between ${from} and ${to}`;

async function visitsByDay(range: Range) {
  const rows = await db
    .selectFrom("site_days")
    .select(["day", "visitors", "plays", "api_plays as apiPlays"])
    .where(within(range))
    .execute();
  return new Map(rows.map((row) => [row.day, row]));
}

async function sumLeftOut(range: Range) {
  const rows = await db
    .selectFrom("left_out_days")
    .select(["reason", sql<number>`sum(count)`.as("count")])
    .where(within(range))
    .groupBy("reason")
    .execute();
  return (Object.keys(LEFT_OUT_LABELS) as LeftOutReason[]).map((reason) => ({
    reason,
    count: rows.find((row) => row.reason === reason)?.count ?? 0,
  }));
}

const TOP_GAMES = 10;
const NO_VISITS = { visitors: 0, plays: 0, apiPlays: 0 };

/** The ads and days that a filter asks for. Throws, with a message for the field at fault, if it is wrong. */
export async function scopeOf(filter: ReportFilter) {
  checkRange(filter);
  if (filter.campaign && !(await listReportedCampaigns()).some(({ id }) => id === filter.campaign))
    throw fieldError("campaign", CAMPAIGN_MESSAGES.notFound, "notFound");
  const ads = (await listReportedAds(filter.campaign)).filter(({ id }) => !filter.ad || id === filter.ad);
  if (filter.ad && ads.length === 0)
    throw fieldError(
      "ad",
      filter.campaign ? "Bu reklam bu kampanyada değil" : AD_MESSAGES.notFound,
      "notFound",
    );
  return { ads, days: daysOf(filter) };
}

async function sumDays(ads: Subject[], filter: ReportFilter, detail = { daysOnly: true }) {
  const days = daysOf(filter);
  const { byDay, ...sums } = await sumAdCounts(ads, days, filter.campaign, detail);
  const visits = filter.ad || filter.campaign ? undefined : await visitsByDay(filter);
  const daily = days.map((day) => ({
    day,
    ...(visits?.get(day) ?? NO_VISITS),
    ...(byDay.get(day) ?? NO_AD_COUNTS),
  }));
  return { daily, ...sums };
}

const totalOf = (days: DayCounts[]) => days.reduce(plus, { ...NO_VISITS, ...NO_AD_COUNTS });

export async function getReport(filter: ReportFilter): Promise<Report> {
  const { ads, days } = await scopeOf(filter);
  const range = { from: filter.from, to: filter.to };
  const { daily, byAd, bySlot } = await sumDays(ads, filter, { daysOnly: false });
  const slots = PAGE_SLOTS.map((slot) => ({ slot, ...(bySlot.get(slot) ?? NO_AD_COUNTS) }));
  const report = { range, today: today(), totals: totalOf(daily), days: daily, slots };
  const narrowed = { ...report, slots: slots.filter(({ slot }) => bySlot.has(slot)) };
  if (filter.ad) return narrowed;

  const listed = ads
    .filter(({ id }) => filter.campaign || byAd.has(id))
    .map((ad) => ({ ...ad, ...(byAd.get(ad.id) ?? NO_AD_COUNTS) }))
    .sort((a, b) => b.impressions - a.impressions || b.apiImpressions - a.apiImpressions);
  if (filter.campaign) return { ...narrowed, ads: listed };

  const site = { topGames: (await sumPlays(days)).slice(0, TOP_GAMES), leftOut: await sumLeftOut(range) };
  return { ...report, ads: listed, site };
}

export async function getPeriodBefore(filter: ReportFilter, { days, today }: Report): Promise<PeriodBefore> {
  const range = { from: addDays(filter.from, -days.length), to: addDays(filter.from, -1) };
  const { daily } = await sumDays((await scopeOf(filter)).ads, { ...filter, ...range });
  const finished = days.filter(({ day }) => day < today);
  const comparable = { now: totalOf(finished), before: totalOf(daily.slice(0, finished.length)) };
  return { range, totals: totalOf(daily), comparable };
}

/** The whole site's figures of yesterday and today. */
export async function getLatestDays() {
  const filter = { from: addDays(today(), -1), to: today(), ad: "", campaign: "" };
  return (await sumDays(await listReportedAds(), filter)).daily;
}

/** For a screen, which answers a wrong filter with its form and the messages beside the fields. */
export async function getReportOrErrors(
  filter: ReportFilter,
): Promise<{ status: number; report?: Report; errors?: FieldErrors }> {
  try {
    return { status: 200, report: await getReport(filter) };
  } catch (error) {
    if (error instanceof AppError && error.fields) return { status: error.status, errors: error.fields };
    throw error;
  }
}
