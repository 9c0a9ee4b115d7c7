import { logIn } from "~/features/admins/login.server";
import { endpoint, json } from "~/lib/http/api.server";
import { readJson } from "~/lib/http/body.server";
import { callerContext } from "~/lib/http/caller.server";
import type { Route } from "./+types/login";

export const loader = endpoint<Route.LoaderArgs>({
  async POST({ request, context }) {
    const token = await logIn(await readJson(request, "anonymous"), context.get(callerContext));
    return json({ success: true, token });
  },
});
export const action = loader;
