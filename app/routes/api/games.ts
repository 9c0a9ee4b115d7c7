import { findToken, requireToken } from "./bearer.server";
import { createGame, listGames } from "~/features/games/games.server";
import { endpoint, success } from "~/lib/api.server";
import { readJson } from "~/lib/body.server";
import { shareableWithoutToken } from "~/lib/sharing.server";
import type { Route } from "./+types/games";

export const loader = endpoint<Route.LoaderArgs>({
  async GET({ request }) {
    const withHidden = Boolean(await findToken(request.headers));
    return success(await listGames({ withHidden }), { headers: shareableWithoutToken(request.headers) });
  },
  async POST({ request }) {
    await requireToken(request.headers);
    return success(await createGame(await readJson(request)), { status: 201 });
  },
});
export const action = loader;
