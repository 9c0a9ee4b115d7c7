import { redirect } from "react-router";
import { AUDIENCE_LISTS } from "~/features/counts/audience";
import { exportAds, exportAudience, exportDays, exportGames } from "~/features/reports/export.server";
import { readFilter } from "~/features/reports/report";
import { csvDownload } from "~/lib/input/csv.server";
import { today } from "~/lib/input/days";
import { AppError } from "~/lib/http/errors";
import { oneOf } from "~/lib/http/search-params";
import { SCREENS } from "~/lib/http/screens";
import type { Route } from "./+types/csv";

const EXPORTS = { ads: exportAds, days: exportDays, games: exportGames };

export async function loader({ request }: Route.LoaderArgs) {
  const { search, searchParams } = new URL(request.url);
  const table = oneOf(["days", "games"], searchParams.get("table")) ?? "ads";
  const list = oneOf(AUDIENCE_LISTS, searchParams.get("table"));
  const filter = readFilter(searchParams, today());
  try {
    const { name, body } = await (list ? exportAudience(list, filter) : EXPORTS[table](filter));
    return csvDownload(name, body);
  } catch (error) {
    // The screen says what is wrong with the filter, beside its field.
    if (error instanceof AppError && error.fields) return redirect(SCREENS.reports.path + search);
    throw error;
  }
}
