import { redirect } from "react-router";
import { getCard } from "~/features/portal/drawings.server";
import { iconPathOf } from "~/features/settings/brand.server";
import { getSite } from "~/features/settings/site.server";
import { endpoint } from "~/lib/http/api.server";
import type { Route } from "./+types/game-card";

const HEADERS = { "Content-Type": "image/jpeg", "Cache-Control": "public, max-age=600" };

export const loader = endpoint<Route.LoaderArgs>({
  async GET({ params }) {
    const card = await getCard(params.id);
    return card ? new Response(card, { headers: HEADERS }) : redirect(iconPathOf(await getSite(), 512));
  },
});
export const action = loader;
