import { findToken, requireToken } from "./bearer.server";
import { deleteGames, gameNotFound, getGame, updateGame } from "~/features/games/games.server";
import { endpoint, success } from "~/lib/api.server";
import { readJson } from "~/lib/body.server";
import { shareableWithoutToken } from "~/lib/sharing.server";
import type { Route } from "./+types/game";

export const loader = endpoint<Route.LoaderArgs>({
  async GET({ request, params }) {
    const withHidden = Boolean(await findToken(request.headers));
    return success(await getGame(params.id, { withHidden }), {
      headers: shareableWithoutToken(request.headers),
    });
  },
  async PUT({ request, params }) {
    await requireToken(request.headers);
    return success(await updateGame(params.id, await readJson(request)));
  },
  async DELETE({ request, params }) {
    await requireToken(request.headers);
    if (!(await deleteGames([params.id]))) throw gameNotFound();
    return success({ _id: params.id });
  },
});
export const action = loader;
