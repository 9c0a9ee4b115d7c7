import { createGame, listGames } from "~/features/games/games.server";
import { endpoint, success } from "~/lib/api.server";
import { readJson } from "~/lib/body.server";
import { shareableWithoutToken } from "~/lib/sharing.server";
import type { Route } from "./+types/games";
import { findBearer, withToken } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  async GET({ request }) {
    const withHidden = Boolean(await findBearer(request));
    return success(await listGames({ withHidden }), {
      headers: shareableWithoutToken(request.headers, ["games"]),
    });
  },
  POST: withToken(async ({ request }, actor) =>
    success(await createGame(actor, await readJson(request)), { status: 201 }),
  ),
});
export const action = loader;
