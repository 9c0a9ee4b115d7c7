import { requireToken } from "./bearer.server";
import { endSession } from "~/features/admins/sessions.server";
import { endpoint, success } from "~/lib/api.server";
import type { Route } from "./+types/logout";

export const loader = endpoint<Route.LoaderArgs>({
  async POST({ request }) {
    await endSession(await requireToken(request.headers));
    return success(null);
  },
});
export const action = loader;
