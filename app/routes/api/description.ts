import { describeGame } from "~/features/ai/describe.server";
import { endpoint, json } from "~/lib/http/api.server";
import { readJson } from "~/lib/http/body.server";
import type { Route } from "./+types/description";
import { withToken } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  POST: withToken(async ({ request }) =>
    json({ success: true, description: await describeGame(await readJson(request), request.signal) }),
  ),
});
export const action = loader;
