import { toggleSplash } from "~/features/ads/ads.server";
import { endpoint, success } from "~/lib/api.server";
import type { Route } from "./+types/ad-toggle-splash";
import { requireBearer } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  async PATCH({ request, params }) {
    const actor = await requireBearer(request);
    return success(await toggleSplash(actor, params.id));
  },
});
export const action = loader;
