// A report's totals, each with its change and the values that its chart draws.
import { db } from "~db/store";
import { addDays, hourOf, today } from "~/lib/input/days";
import { formatDay, formatHour } from "~/lib/input/format";
import { formatRange } from "~/lib/input/range";
import { comparedDays, type Compared } from "./comparison";
import { measuresOf, valueOf, type Measure } from "./measures";
import { isOfSite, NO_COUNTS, totalOf, type Counts, type Report } from "./report";
import { firstDayIn, readReport } from "./report.server";

const BY_THE_HOUR = ["visitors", "plays", "impressions", "clicks"] as const;

/** The whole site's hours of one day, if they add up to it. They don't on days from before counting by the hour began. */
async function hoursOf({ filter, totals }: Report) {
  if (!isOfSite(filter) || filter.from !== filter.to) return undefined;
  const rows = await db
    .selectFrom("site_hours")
    .select(["hour", ...BY_THE_HOUR])
    .where("day", "=", filter.from)
    .execute();
  const hours: Counts[] = Array.from({ length: 24 }, (_, hour) => ({
    ...NO_COUNTS,
    ...rows.find((row) => Number(row.hour) === hour),
  }));
  const total = totalOf(hours);
  return BY_THE_HOUR.every((name) => total[name] >= totals[name]) ? hours : undefined;
}

type Comparison = Compared<{ name: string; totals: Counts }>;

/** Today's finished hours, and the same hours of yesterday. */
async function compareHours({ filter }: Report, hours: Counts[], since: string) {
  const yesterday = addDays(filter.from, -1);
  const finished = hourOf(Date.now());
  const earlier = await hoursOf(await readReport({ ...filter, from: yesterday, to: yesterday }));
  if (!earlier || yesterday <= since || finished === 0) return undefined;
  const side = (day: string, all: Counts[]) => ({
    name: `${formatDay(day)} ${formatHour(0)}–${formatHour(finished)}`,
    totals: totalOf(all.slice(0, finished)),
  });
  return { now: side(filter.from, hours), before: side(yesterday, earlier) };
}

async function compare(report: Report, hours?: Counts[]): Promise<Comparison | undefined> {
  const { filter, days } = report;
  const isOfAudience = filter.only && filter.only.kind !== "game";
  const since = await firstDayIn(isOfAudience ? "audience_days" : "site_days");
  if (hours && filter.from === today()) return compareHours(report, hours, since);
  const ranges = comparedDays(filter, today(), since);
  if (!ranges) return undefined;
  const { now, before } = ranges;
  return {
    now: {
      name: formatRange(now),
      totals: totalOf(days.filter(({ day }) => day >= now.from && day <= now.to)),
    },
    before: { name: formatRange(before), totals: (await readReport({ ...filter, ...before })).totals },
  };
}

/** An advertiser's report is compared with nothing, because earlier days may have been somebody else's. */
export async function getOverview(report: Report, { isCompared }: { isCompared: boolean }) {
  const { filter, totals, days } = report;
  const hours = await hoursOf(report);
  const comparison = isCompared ? await compare(report, hours) : undefined;

  function totalFor(measure: Measure) {
    const points = hours ? measure !== "turnedAway" && hours : days.length > 1 && days;
    return {
      measure,
      value: valueOf(measure, totals),
      points: points ? points.map((counts) => valueOf(measure, counts)) : undefined,
      compared: comparison && {
        now: valueOf(measure, comparison.now.totals),
        before: valueOf(measure, comparison.before.totals),
      },
    };
  }
  return {
    range: { from: filter.from, to: filter.to },
    today: today(),
    /** Set if the points are a day's hours. */
    hourNow: hours && hourOf(Date.now()),
    totals: measuresOf(report).map(totalFor),
    compared: comparison && { now: comparison.now.name, before: comparison.before.name },
  };
}

export type Overview = Awaited<ReturnType<typeof getOverview>>;
