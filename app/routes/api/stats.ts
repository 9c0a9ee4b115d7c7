import { requireToken } from "./bearer.server";
import { getStats } from "~/features/counts/stats.server";
import { endpoint, success } from "~/lib/api.server";
import type { Route } from "./+types/stats";

export const loader = endpoint<Route.LoaderArgs>({
  async GET({ request }) {
    await requireToken(request.headers);
    return success(await getStats());
  },
});
export const action = loader;
