import { redirect } from "react-router";
import { AUDIENCE_LISTS } from "~/features/counts/audience";
import { exportAds, exportAudience, exportDays, exportGames } from "~/features/reports/export.server";
import { readFilter } from "~/features/reports/report";
import { AppError } from "~/lib/http/errors";
import { SCREENS } from "~/lib/http/screens";
import { oneOf } from "~/lib/http/search-params";
import type { Route } from "./+types/csv";

export async function loader({ request }: Route.LoaderArgs) {
  const { search, searchParams } = new URL(request.url);
  const table = searchParams.get("table");
  const list = oneOf(AUDIENCE_LISTS, table);
  const filter = readFilter(searchParams);
  try {
    if (list) return await exportAudience(list, filter);
    return await (table === "days" ? exportDays : table === "games" ? exportGames : exportAds)(filter);
  } catch (error) {
    // The screen says what is wrong with the filter, beside its field.
    if (error instanceof AppError && error.fields) return redirect(SCREENS.reports.path + search);
    throw error;
  }
}
