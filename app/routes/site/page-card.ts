import { getPageCard } from "~/features/portal/drawings.server";
import { endpoint } from "~/lib/http/api.server";
import type { Route } from "./+types/page-card";
import { cardResponse } from "./card.server";

export const loader = endpoint<Route.LoaderArgs>({
  GET: async ({ params }) => cardResponse(await getPageCard(params.id)),
});
export const action = loader;
