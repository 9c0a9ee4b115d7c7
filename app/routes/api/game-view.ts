import { countApiPlay } from "~/features/counts/counting.server";
import { endpoint, success } from "~/lib/api.server";
import { callerContext } from "~/lib/caller.server";
import type { Route } from "./+types/game-view";

export const loader = endpoint<Route.LoaderArgs>({
  async POST({ params, context }) {
    await countApiPlay(params.id, context.get(callerContext));
    return success(null);
  },
});
export const action = loader;
