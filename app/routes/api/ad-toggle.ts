import { toggleActive, toggleSplash } from "~/features/ads/ads.server";
import { endpoint, success } from "~/lib/http/api.server";
import type { Route } from "./+types/ad-toggle";
import { withToken } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  PATCH: withToken(async ({ pattern, params }, actor) =>
    success(await (pattern.endsWith("splash") ? toggleSplash : toggleActive)(actor, params.id)),
  ),
});
export const action = loader;
