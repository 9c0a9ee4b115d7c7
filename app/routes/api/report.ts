import { exportAds } from "~/features/reports/export.server";
import { readFilter } from "~/features/reports/report";
import { endpoint } from "~/lib/http/api.server";
import { csvDownload } from "~/lib/input/csv.server";
import { today } from "~/lib/input/days";
import type { Route } from "./+types/report";
import { withToken } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  GET: withToken(async ({ request }) => {
    // A form sends an impossible date as an empty one; from a client, empty means the default.
    const given = [...new URL(request.url).searchParams].filter(([, value]) => value);
    const { name, body } = await exportAds(readFilter(new URLSearchParams(given), today()));
    return csvDownload(name, body);
  }),
});
export const action = loader;
