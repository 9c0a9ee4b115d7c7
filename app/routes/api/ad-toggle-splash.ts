import { toggleSplash } from "~/features/ads/ads.server";
import { requireToken } from "./bearer.server";
import { endpoint, success } from "~/lib/api.server";
import type { Route } from "./+types/ad-toggle-splash";

export const loader = endpoint<Route.LoaderArgs>({
  async PATCH({ request, params }) {
    await requireToken(request.headers);
    return success(await toggleSplash(params.id));
  },
});
export const action = loader;
