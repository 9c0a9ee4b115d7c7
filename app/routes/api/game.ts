import { GAME } from "~/features/games/game";
import { gameNotFound, getGame } from "~/features/games/games.server";
import { updateGame } from "~/features/games/store.server";
import { deleteItems } from "~/features/trash/trash.server";
import { endpoint, success } from "~/lib/http/api.server";
import { readJson } from "~/lib/http/body.server";
import { shareableWithoutToken } from "~/lib/http/sharing.server";
import type { Route } from "./+types/game";
import { findBearer, withToken } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  async GET({ request, params }) {
    const withHidden = Boolean(await findBearer(request));
    const game = await getGame(params.id, { withHidden });
    return success(game, { headers: shareableWithoutToken(request.headers, [`game:${game._id}`]) });
  },
  PUT: withToken(async ({ request, params }, actor) =>
    success(await updateGame(actor, params.id, await readJson(request))),
  ),
  DELETE: withToken(async ({ params }, actor) => {
    if (!(await deleteItems(actor, GAME, [params.id])).count) throw gameNotFound();
    return success({ _id: params.id });
  }),
});
export const action = loader;
