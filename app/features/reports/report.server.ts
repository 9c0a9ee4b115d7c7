// A report's days, for the whole site or for whatever its filter names.
import { sql } from "kysely";
import { db } from "~db/store";
import { isOneOf } from "~db/tables";
import { adDayRows, audienceRows, sumByName, summed } from "~/features/counts/spans.server";
import { AppError, type FieldErrors } from "~/lib/http/errors";
import { today } from "~/lib/input/days";
import { checkRange, daysOf, type Range } from "~/lib/input/range";
import { adRows } from "./ads.server";
import { isOfAds, NO_COUNTS, totalOf, type Counts, type Report, type ReportFilter } from "./report";
import { findSubject } from "./subjects.server";

type Days = Map<string, Counts & { day: string }>;

async function addAds(days: Days, filter: ReportFilter) {
  const counted = isOfAds(filter) ? { rows: adDayRows(adRows(filter)) } : summed("adDays");
  for (const [name, impressions, clicks] of await sumByName(counted, filter)) {
    const [day = "", api] = name.split(" ");
    const counts = api ? { apiImpressions: impressions, apiClicks: clicks } : { impressions, clicks };
    Object.assign(days.get(day) ?? {}, counts);
  }
}

/** Selects the days' other counts, under their names. */
function visitRows({ only }: ReportFilter) {
  if (only?.kind === "game") return [sql`select day, plays from game_days where game_id = ${only.name}`];
  if (only)
    return [
      sql`select day, count as visits, extra as players from (${audienceRows(only.kind)}) where name = ${only.name}`,
    ];
  return [
    sql`select day, visitors, plays, api_plays as apiPlays from site_days`,
    sql`select day, count as turnedAway from (${audienceRows("gate")})`,
  ];
}

export const wholeSite = ({ from, to }: Range): ReportFilter => ({ from, to, ad: "", campaign: "" });

/** Takes a filter that has been checked. */
export async function readReport(filter: ReportFilter): Promise<Report> {
  const byDay: Days = new Map(daysOf(filter).map((day) => [day, { day, ...NO_COUNTS }]));
  if (!filter.only) await addAds(byDay, filter);
  for (const query of isOfAds(filter) ? [] : visitRows(filter)) {
    const { rows } = await sql<{ day: string }>`
      select * from (${query}) where ${isOneOf("day", [...byDay.keys()])}`.execute(db);
    for (const row of rows) Object.assign(byDay.get(row.day) ?? {}, row);
  }
  const days = [...byDay.values()];
  return { filter, totals: totalOf(days), days };
}

/** What the filter narrows the report to. Throws, with a message for the field at fault, if the filter is wrong. */
export function checkFilter(filter: ReportFilter) {
  checkRange(filter);
  return findSubject(filter);
}

/** For a screen, which shows a wrong filter's errors beside its fields. */
export async function getReportOrErrors(filter: ReportFilter) {
  try {
    return { status: 200, subject: await checkFilter(filter), report: await readReport(filter) };
  } catch (error) {
    if (error instanceof AppError && error.fields)
      return { status: error.status, errors: error.fields as FieldErrors };
    throw error;
  }
}

/** The first day that a table has counts of. An earlier release may not have kept that table. */
export async function firstDayIn(table: "site_days" | "audience_days") {
  const row = await db.selectFrom(table).select("day").orderBy("day").limit(1).executeTakeFirst();
  return row?.day ?? today();
}
