import { sql } from "kysely";
import { db } from "~db/store";
import { PAGE_SLOTS } from "~/features/ads/ad";
import { AD_MESSAGES } from "~/features/ads/messages";
import { CAMPAIGN_MESSAGES } from "~/features/ads/campaigns/campaign";
import { LEFT_OUT_LABELS, type LeftOutReason } from "~/features/counts/count";
import { AppError, fieldError, type FieldErrors } from "~/lib/http/errors";
import { addDays, hourOf, today } from "~/lib/input/days";
import { checkRange, daysOf, type Range } from "~/lib/input/range";
import {
  listReportedAds,
  listReportedCampaigns,
  NO_AD_COUNTS,
  plus,
  sumAdCounts,
  sumPictures,
} from "./ad-counts.server";
import { sumPlays } from "./game-counts.server";
import {
  MEASURES,
  type DayCounts,
  type PeriodBefore,
  type Report,
  type ReportFilter,
  type Subject,
} from "./report";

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
  const ads = await listReportedAds(filter.campaign, filter.ad);
  const noSuchAd = filter.campaign ? "Bu reklam bu kampanyada değil" : AD_MESSAGES.notFound;
  if (filter.ad && ads.length === 0) throw fieldError("ad", noSuchAd, "notFound");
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

/** Returns nothing if the hours don't add up to the day, as on days from before counting by the hour began. */
async function hoursOf(day: string, totals: Report["totals"]) {
  const rows = await db.selectFrom("site_hours").selectAll().where("day", "=", day).execute();
  const none = { visitors: 0, plays: 0, impressions: 0, clicks: 0 };
  const hours = Array.from({ length: 24 }, (_, hour) =>
    plus(none, rows.find((row) => Number(row.hour) === hour) ?? none),
  );
  const sum = hours.reduce(plus, none);
  return MEASURES.every((measure) => sum[measure] >= totals[measure]) ? hours : undefined;
}

/** A day counts only if its visitors were told apart in all of its impressions, as they aren't for an ad in a campaign. */
async function reachOf(filter: ReportFilter, days: DayCounts[]) {
  const rows = await db
    .selectFrom("reach_days")
    .selectAll()
    .where("item_id", "=", filter.ad || filter.campaign)
    .where(within(filter))
    .execute();
  const impressionsOn = new Map(days.map(({ day, impressions }) => [day, impressions]));
  const whole = rows.filter(({ day, impressions }) => impressions === impressionsOn.get(day));
  return Object.fromEntries(whole.map(({ day, visitors }) => [day, visitors]));
}

export async function getReport(filter: ReportFilter): Promise<Report> {
  const { ads, days } = await scopeOf(filter);
  const range = { from: filter.from, to: filter.to };
  const { daily, byAd, bySlot } = await sumDays(ads, filter, { daysOnly: false });
  const slots = PAGE_SLOTS.map((slot) => ({ slot, ...(bySlot.get(slot) ?? NO_AD_COUNTS) }));
  const report = {
    range,
    today: today(),
    hourNow: hourOf(Date.now()),
    totals: totalOf(daily),
    days: daily,
    slots,
  };
  const narrowed = {
    ...report,
    slots: slots.filter(({ slot }) => bySlot.has(slot)),
    reach: await reachOf(filter, daily),
  };
  if (filter.ad) return narrowed;
  if (filter.campaign) return { ...narrowed, pictures: await sumPictures(filter.campaign, range) };

  const listed = ads
    .filter(({ id }) => byAd.has(id))
    .map((ad) => ({ ...ad, ...(byAd.get(ad.id) ?? NO_AD_COUNTS) }))
    .sort((a, b) => b.impressions - a.impressions || b.apiImpressions - a.apiImpressions);

  const site = { topGames: (await sumPlays(days)).slice(0, TOP_GAMES), leftOut: await sumLeftOut(range) };
  const hours = days.length === 1 ? await hoursOf(range.from, report.totals) : undefined;
  return { ...report, ads: listed, site, hours };
}

export async function getPeriodBefore(filter: ReportFilter, { days, today }: Report): Promise<PeriodBefore> {
  const range = { from: addDays(filter.from, -days.length), to: addDays(filter.from, -1) };
  const { daily } = await sumDays((await scopeOf(filter)).ads, { ...filter, ...range });
  const { first } = await db
    .selectFrom("site_days")
    .select(db.fn.min<string | null>("day").as("first"))
    .executeTakeFirstOrThrow();
  const since = first ?? today;
  // The first day is left out, because counting began partway through it.
  const hasMatch = (_: DayCounts, index: number) =>
    (days[index]?.day ?? today) < today && (daily[index]?.day ?? "") > since;
  const comparable = { now: totalOf(days.filter(hasMatch)), before: totalOf(daily.filter(hasMatch)) };
  return { range, totals: totalOf(daily), comparable, countedSince: since >= range.from ? since : undefined };
}

/** The whole site's figures of yesterday and today. */
export async function getLatestDays() {
  const filter = { from: addDays(today(), -1), to: today(), ad: "", campaign: "" };
  return (await sumDays(await listReportedAds(), filter)).daily;
}

/** For a screen, which shows a wrong filter's errors beside its fields. */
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
