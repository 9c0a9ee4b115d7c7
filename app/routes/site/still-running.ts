import { SLOTS_OF_FORMAT } from "~/features/ads/ad";
import { getLineup } from "~/features/ads/delivery.server";
import { runKey } from "~/features/ads/lineup";
import { endpoint, json } from "~/lib/http/api.server";
import type { Route } from "./+types/still-running";

/** Whether an ad is still running. A splash checks this before it opens, some time after its page was rendered. */
export const loader = endpoint<Route.LoaderArgs>({
  async GET({ params }) {
    const { runs } = await getLineup();
    return json(SLOTS_OF_FORMAT.splash.some((slot) => runs.has(runKey(slot, params.id))));
  },
});
export const action = loader;
