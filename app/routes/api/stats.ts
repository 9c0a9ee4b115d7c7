import { getStats } from "~/features/counts/stats.server";
import { endpoint, success } from "~/lib/api.server";
import type { Route } from "./+types/stats";
import { requireBearer } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  async GET({ request }) {
    await requireBearer(request);
    return success(await getStats());
  },
});
export const action = loader;
