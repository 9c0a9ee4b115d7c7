import { getLineup } from "~/features/ads/delivery.server";
import { endpoint, json } from "~/lib/api.server";
import type { Route } from "./+types/still-running";

/** Asked by a splash that is about to open, some time after its page was drawn. */
export const loader = endpoint<Route.LoaderArgs>({
  GET: async ({ params }) => json((await getLineup()).splash.some(({ _id }) => _id === params.id)),
});
export const action = loader;
