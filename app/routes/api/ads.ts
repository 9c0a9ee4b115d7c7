import { createAd, listAds } from "~/features/ads/ads.server";
import { getLineup, toPublicAd } from "~/features/ads/delivery.server";
import { endpoint, success } from "~/lib/http/api.server";
import { readJson } from "~/lib/http/body.server";
import { shareableWithoutToken } from "~/lib/http/sharing.server";
import type { Route } from "./+types/ads";
import { findBearer, withToken } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  async GET({ request }) {
    if (await findBearer(request)) return success(await listAds());
    const { forApi, goodUntil } = await getLineup();
    return success(forApi.map(toPublicAd), {
      headers: shareableWithoutToken(request.headers, ["ads"], goodUntil),
    });
  },
  POST: withToken(async ({ request }, actor) =>
    success(await createAd(actor, await readJson(request)), { status: 201 }),
  ),
});
export const action = loader;
