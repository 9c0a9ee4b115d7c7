import { exportAds } from "~/features/reports/export.server";
import { openLink } from "~/features/reports/links.server";
import { readFilter } from "~/features/reports/report";
import { endpoint } from "~/lib/http/api.server";
import { csvDownload } from "~/lib/input/csv.server";
import { today } from "~/lib/input/days";
import type { Route } from "./+types/advertiser-csv";
import { keepSecret } from "./secret.server";

export const middleware: Route.MiddlewareFunction[] = [keepSecret];

export const loader = endpoint<Route.LoaderArgs>({
  async GET({ url, params }) {
    const { filter } = await openLink(params.token, readFilter(url.searchParams, today()));
    const { name, body } = await exportAds(filter);
    return csvDownload(name, body);
  },
});
export const action = loader;
