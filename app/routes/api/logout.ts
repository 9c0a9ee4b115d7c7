import { endSession } from "~/features/admins/sessions.server";
import { endpoint, success } from "~/lib/http/api.server";
import type { Route } from "./+types/logout";
import { withToken } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  POST: withToken((_, { token }) => endSession(token).then(() => success(null))),
});
export const action = loader;
