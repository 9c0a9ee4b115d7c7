import { redirect } from "react-router";
import { getCard } from "~/features/portal/game/card.server";
import { SITE_PICTURE } from "~/features/portal/portal";
import { endpoint } from "~/lib/api.server";
import type { Route } from "./+types/game-card";

const HEADERS = { "Content-Type": "image/jpeg", "Cache-Control": "public, max-age=600" };

export const loader = endpoint<Route.LoaderArgs>({
  async GET({ params }) {
    const card = await getCard(params.id);
    return card ? new Response(new Uint8Array(card), { headers: HEADERS }) : redirect(SITE_PICTURE);
  },
});
export const action = loader;
