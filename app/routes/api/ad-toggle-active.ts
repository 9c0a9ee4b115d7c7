import { toggleActive } from "~/features/ads/ads.server";
import { endpoint, success } from "~/lib/api.server";
import type { Route } from "./+types/ad-toggle-active";
import { requireBearer } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  async PATCH({ request, params }) {
    const actor = await requireBearer(request);
    return success(await toggleActive(actor, params.id));
  },
});
export const action = loader;
