import { createAd, listAds } from "~/features/ads/ads.server";
import { getLineup, toPublicAd } from "~/features/ads/delivery.server";
import { findToken, requireToken } from "./bearer.server";
import { endpoint, success } from "~/lib/api.server";
import { readJson } from "~/lib/body.server";
import { shareableWithoutToken } from "~/lib/sharing.server";
import type { Route } from "./+types/ads";

export const loader = endpoint<Route.LoaderArgs>({
  async GET({ request }) {
    if (await findToken(request.headers)) return success(await listAds());
    const { running, goodUntil } = await getLineup();
    return success(running.map(toPublicAd), { headers: shareableWithoutToken(request.headers, goodUntil) });
  },
  async POST({ request }) {
    await requireToken(request.headers);
    return success(await createAd(await readJson(request)), { status: 201 });
  },
});
export const action = loader;
