import { CAMPAIGN } from "~/features/ads/campaigns/campaign";
import { campaignNotFound, changeCampaign, getCampaign } from "~/features/ads/campaigns/campaigns.server";
import { deleteItems } from "~/features/trash/trash.server";
import { endpoint, success } from "~/lib/http/api.server";
import { readJson } from "~/lib/http/body.server";
import type { Route } from "./+types/campaign";
import { withToken } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  GET: withToken(async ({ params }) => success(await getCampaign(params.id))),
  PUT: withToken(async ({ request, params }, actor) => {
    const input = await readJson(request);
    return success(await changeCampaign(actor, params.id, () => input));
  }),
  DELETE: withToken(async ({ params }, actor) => {
    if (!(await deleteItems(actor, CAMPAIGN, [params.id])).count) throw campaignNotFound();
    return success({ _id: params.id });
  }),
});
export const action = loader;
