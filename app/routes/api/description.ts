import { describeGame } from "~/features/ai/describe.server";
import { requireToken } from "./bearer.server";
import { endpoint, json } from "~/lib/api.server";
import { readJson } from "~/lib/body.server";
import type { Route } from "./+types/description";

export const loader = endpoint<Route.LoaderArgs>({
  async POST({ request }) {
    await requireToken(request.headers);
    return json({ success: true, description: await describeGame(await readJson(request), request.signal) });
  },
});
export const action = loader;
