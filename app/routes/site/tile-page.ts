import { reportBroken } from "~/features/counts/broken-games.server";
import { loadGamePage } from "~/features/portal/pages.server";
import { endpoint, json } from "~/lib/http/api.server";
import { callerContext } from "~/lib/http/caller.server";
import type { Route } from "./+types/tile-page";
import { askerOf } from "./missing.server";

/** A game page's data, which a touched tile fetches ahead of the tap. */
export const loader = endpoint<Route.LoaderArgs>({
  async GET({ request, params }) {
    const { page, headers } = await loadGamePage(params.id, { ...askerOf(request), isDocument: false });
    return json(page, { headers });
  },
  // 'Oyun açılmıyor'. Without scripts, the game page's own action takes it.
  async POST({ params, context }) {
    await reportBroken(params.id, context.get(callerContext));
    return json({ isReported: true });
  },
});
export const action = loader;
