import { SLOTS_OF_FORMAT } from "~/features/ads/ad";
import { getLineup } from "~/features/ads/delivery.server";
import { runKey } from "~/features/ads/lineup";
import { endpoint, json } from "~/lib/http/api.server";
import type { Route } from "./+types/still-running";

/** Asked by a splash that is about to open, some time after its page was drawn. */
export const loader = endpoint<Route.LoaderArgs>({
  async GET({ params }) {
    const { runs } = await getLineup();
    return json(SLOTS_OF_FORMAT.splash.some((slot) => runs.has(runKey(slot, params.id))));
  },
});
export const action = loader;
