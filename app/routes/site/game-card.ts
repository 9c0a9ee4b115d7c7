import { getGameCard } from "~/features/portal/drawings.server";
import { endpoint } from "~/lib/http/api.server";
import type { Route } from "./+types/game-card";
import { cardResponse } from "./card.server";

export const loader = endpoint<Route.LoaderArgs>({
  GET: async ({ params }) => cardResponse(await getGameCard(params.id)),
});
export const action = loader;
