import { countApiClick } from "~/features/counts/counting.server";
import { endpoint, success } from "~/lib/api.server";
import { callerContext } from "~/lib/caller.server";
import type { Route } from "./+types/ad-click";

export const loader = endpoint<Route.LoaderArgs>({
  async POST({ params, context }) {
    await countApiClick(params.id, context.get(callerContext));
    return success(null);
  },
});
export const action = loader;
