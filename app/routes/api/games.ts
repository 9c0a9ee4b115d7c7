import { arrayBuffer } from "node:stream/consumers";
import { createGame } from "~/features/games/games.server";
import { allGamesInChunks } from "~/features/games/many-games.server";
import { endpoint, jsonOfBytes, success } from "~/lib/api.server";
import { readJson } from "~/lib/body.server";
import { shareableWithoutToken } from "~/lib/sharing.server";
import type { Route } from "./+types/games";
import { findBearer, withToken } from "./bearer.server";

/** A few games at a time: a large library as one string would stall visitors, and several at once would fill the heap. */
async function* listAsJson(withHidden: boolean) {
  yield Buffer.from('{"success":true,"data":[');
  let separator = "";
  for await (const games of allGamesInChunks()) {
    const listed = games.filter((game) => withHidden || !game.isHidden);
    if (listed.length === 0) continue;
    yield Buffer.from(separator + listed.map((game) => JSON.stringify(game)).join());
    separator = ",";
  }
  yield Buffer.from("]}");
}

export const loader = endpoint<Route.LoaderArgs>({
  async GET({ request }) {
    const body = await arrayBuffer(listAsJson(Boolean(await findBearer(request))));
    return jsonOfBytes(body, { headers: shareableWithoutToken(request.headers, ["games"]) });
  },
  POST: withToken(async ({ request }, actor) =>
    success(await createGame(actor, await readJson(request)), { status: 201 }),
  ),
});
export const action = loader;
