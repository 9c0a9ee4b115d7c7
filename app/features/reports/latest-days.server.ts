// The dashboard's figures, which are those of the reports that they lead to.
import { liraOfMonth } from "~/features/ads/campaigns/earnings.server";
import { addDays, monthOf, today } from "~/lib/input/days";
import { getOverview } from "./overview.server";
import { readReport, wholeSite } from "./report.server";

async function visitorsOn(day: string) {
  const report = await readReport(wholeSite({ from: day, to: day }));
  const { totals, hourNow } = await getOverview(report, { isCompared: true });
  const { compared } = totals.find(({ measure }) => measure === "visitors") ?? {};
  return { count: report.totals.visitors, compared, hourNow };
}

export async function getLatestFigures() {
  const day = today();
  const month = monthOf(day);
  const lira = await liraOfMonth(month);
  return { today: await visitorsOn(day), yesterday: await visitorsOn(addDays(day, -1)), month, lira };
}

export type LatestFigures = Awaited<ReturnType<typeof getLatestFigures>>;
