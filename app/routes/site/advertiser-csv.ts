import { redirect } from "react-router";
import { exportAds } from "~/features/reports/export.server";
import { openLink } from "~/features/reports/links.server";
import { endpoint } from "~/lib/http/api.server";
import { AppError } from "~/lib/http/errors";
import { pathOf } from "~/lib/http/paths";
import type { Route } from "./+types/advertiser-csv";
import { keepSecret } from "./secret.server";

export const middleware: Route.MiddlewareFunction[] = [keepSecret];

export const loader = endpoint<Route.LoaderArgs>({
  async GET({ request, url, params }) {
    try {
      const { filter } = await openLink(params.token, url.searchParams);
      return await exportAds(filter);
    } catch (error) {
      // A browser is sent to the report, which says what is wrong. A program gets a JSON error.
      if (!(error instanceof AppError && request.headers.get("Accept")?.includes("text/html"))) throw error;
      return redirect(pathOf("report", params.token) + url.search);
    }
  },
});
export const action = loader;
