import { adNotFound, deleteAd, updateAd } from "~/features/ads/ads.server";
import { endpoint, success } from "~/lib/api.server";
import { readJson } from "~/lib/body.server";
import type { Route } from "./+types/ad";
import { requireBearer } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  async PUT({ request, params }) {
    const actor = await requireBearer(request);
    return success(await updateAd(actor, params.id, await readJson(request)));
  },
  async DELETE({ request, params }) {
    const actor = await requireBearer(request);
    if (!(await deleteAd(actor, params.id))) throw adNotFound();
    return success({ _id: params.id });
  },
});
export const action = loader;
