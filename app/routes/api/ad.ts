import { AD } from "~/features/ads/ad";
import { adNotFound, updateAd } from "~/features/ads/ads.server";
import { deleteItems } from "~/features/trash/trash.server";
import { endpoint, success } from "~/lib/http/api.server";
import { readJson } from "~/lib/http/body.server";
import type { Route } from "./+types/ad";
import { withToken } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  PUT: withToken(async ({ request, params }, actor) =>
    success(await updateAd(actor, params.id, await readJson(request))),
  ),
  DELETE: withToken(async ({ params }, actor) => {
    if (!(await deleteItems(actor, AD, [params.id])).count) throw adNotFound();
    return success({ _id: params.id });
  }),
});
export const action = loader;
