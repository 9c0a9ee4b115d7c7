import { createCampaign, listCampaigns } from "~/features/ads/campaigns/campaigns.server";
import { endpoint, success } from "~/lib/http/api.server";
import { readJson } from "~/lib/http/body.server";
import type { Route } from "./+types/campaigns";
import { withToken } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  GET: withToken(async () => success(await listCampaigns())),
  POST: withToken(async ({ request }, actor) =>
    success(await createCampaign(actor, await readJson(request)), { status: 201 }),
  ),
});
export const action = loader;
