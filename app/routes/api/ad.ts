import { adNotFound, deleteAd, updateAd } from "~/features/ads/ads.server";
import { requireToken } from "./bearer.server";
import { endpoint, success } from "~/lib/api.server";
import { readJson } from "~/lib/body.server";
import type { Route } from "./+types/ad";

export const loader = endpoint<Route.LoaderArgs>({
  async PUT({ request, params }) {
    await requireToken(request.headers);
    return success(await updateAd(params.id, await readJson(request)));
  },
  async DELETE({ request, params }) {
    await requireToken(request.headers);
    if (!(await deleteAd(params.id))) throw adNotFound();
    return success({ _id: params.id });
  },
});
export const action = loader;
