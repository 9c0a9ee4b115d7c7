import { allGamesInChunks } from "~/features/games/games.server";
import { createGame } from "~/features/games/store.server";
import { endpoint, jsonOfBytes, success } from "~/lib/http/api.server";
import { readJson } from "~/lib/http/body.server";
import { longList } from "~/lib/http/long-list.server";
import { shareableWithoutToken } from "~/lib/http/sharing.server";
import type { Route } from "./+types/games";
import { findBearer, withToken } from "./bearer.server";

/** A few games at a time: a large library as one string would stall visitors. */
async function* listAsJson(withHidden: boolean) {
  yield '{"success":true,"data":[';
  let separator = "";
  for await (const games of allGamesInChunks()) {
    const listed = games.filter((game) => withHidden || !(game.isHidden || game.isClosed));
    if (listed.length === 0) continue;
    yield separator + JSON.stringify(listed).slice(1, -1);
    separator = ",";
  }
  yield "]}";
}

export const loader = endpoint<Route.LoaderArgs>({
  async GET({ request }) {
    const body = await longList(listAsJson(Boolean(await findBearer(request))));
    return jsonOfBytes(body, { headers: shareableWithoutToken(request.headers, ["games"]) });
  },
  POST: withToken(async ({ request }, actor) =>
    success(await createGame(actor, await readJson(request)), { status: 201 }),
  ),
});
export const action = loader;
