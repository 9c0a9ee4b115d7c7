import { deleteGames, gameNotFound, getGame, updateGame } from "~/features/games/games.server";
import { endpoint, success } from "~/lib/api.server";
import { readJson } from "~/lib/body.server";
import { shareableWithoutToken } from "~/lib/sharing.server";
import type { Route } from "./+types/game";
import { findBearer, requireBearer } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  async GET({ request, params }) {
    const withHidden = Boolean(await findBearer(request));
    const game = await getGame(params.id, { withHidden });
    return success(game, { headers: shareableWithoutToken(request.headers, [`game:${game._id}`]) });
  },
  async PUT({ request, params }) {
    const actor = await requireBearer(request);
    return success(await updateGame(actor, params.id, await readJson(request)));
  },
  async DELETE({ request, params }) {
    const actor = await requireBearer(request);
    if (!(await deleteGames(actor, [params.id]))) throw gameNotFound();
    return success({ _id: params.id });
  },
});
export const action = loader;
