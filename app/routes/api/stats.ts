import { getStats } from "~/features/counts/stats.server";
import { endpoint, success } from "~/lib/http/api.server";
import type { Route } from "./+types/stats";
import { withToken } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  GET: withToken(async () => success(await getStats())),
});
export const action = loader;
