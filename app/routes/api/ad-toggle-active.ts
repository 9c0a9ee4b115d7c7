import { toggleActive } from "~/features/ads/ads.server";
import { requireToken } from "./bearer.server";
import { endpoint, success } from "~/lib/api.server";
import type { Route } from "./+types/ad-toggle-active";

export const loader = endpoint<Route.LoaderArgs>({
  async PATCH({ request, params }) {
    await requireToken(request.headers);
    return success(await toggleActive(params.id));
  },
});
export const action = loader;
