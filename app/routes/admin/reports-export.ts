import { redirect } from "react-router";
import { exportAds, exportDays, exportGames } from "~/features/reports/export.server";
import { readFilter, REPORTS_PATH } from "~/features/reports/report";
import { csvDownload } from "~/lib/csv.server";
import { today } from "~/lib/days";
import { AppError } from "~/lib/errors";
import { oneOf } from "~/lib/search-params";
import type { Route } from "./+types/reports-export";

const EXPORTS = { ads: exportAds, days: exportDays, games: exportGames };

export async function loader({ request }: Route.LoaderArgs) {
  const { search, searchParams } = new URL(request.url);
  const table = oneOf(["days", "games"], searchParams.get("table")) ?? "ads";
  try {
    const { name, body } = await EXPORTS[table](readFilter(searchParams, today()));
    return csvDownload(name, body);
  } catch (error) {
    // The screen says what is wrong with the filter, beside its field.
    if (error instanceof AppError && error.fields) return redirect(REPORTS_PATH + search);
    throw error;
  }
}
