import { countFromApi } from "~/features/counts/counting.server";
import { endpoint, success } from "~/lib/http/api.server";
import { callerContext } from "~/lib/http/caller.server";
import type { Route } from "./+types/count";

/** A game's view call, and an ad's click call. */
export const loader = endpoint<Route.LoaderArgs>({
  async POST({ pattern, params, context }) {
    await countFromApi(pattern.endsWith("view") ? "play" : "click", params.id, context.get(callerContext));
    return success(null);
  },
});
export const action = loader;
