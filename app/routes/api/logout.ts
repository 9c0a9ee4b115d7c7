import { endSession } from "~/features/admins/sessions.server";
import { endpoint, success } from "~/lib/api.server";
import type { Route } from "./+types/logout";
import { requireBearer } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  async POST({ request }) {
    await endSession((await requireBearer(request)).token);
    return success(null);
  },
});
export const action = loader;
