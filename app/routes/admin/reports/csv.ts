import { redirect } from "react-router";
import { EXPORTED_LISTS, exportAds, exportDays, exportList } from "~/features/reports/export.server";
import { readFilter } from "~/features/reports/report";
import { AppError } from "~/lib/http/errors";
import { SCREENS } from "~/lib/http/screens";
import { oneOf } from "~/lib/http/search-params";
import type { Route } from "./+types/csv";

const LIST_NAMES = Object.keys(EXPORTED_LISTS) as (keyof typeof EXPORTED_LISTS)[];

export async function loader({ request }: Route.LoaderArgs) {
  const { search, searchParams } = new URL(request.url);
  const table = searchParams.get("table");
  const list = oneOf(LIST_NAMES, table);
  const filter = readFilter(searchParams);
  try {
    if (list) return await exportList(list, filter);
    return await (table === "days" ? exportDays : exportAds)(filter);
  } catch (error) {
    // The screen says what is wrong with the filter, beside its field.
    if (error instanceof AppError && error.fields) return redirect(SCREENS.reports.path + search);
    throw error;
  }
}
