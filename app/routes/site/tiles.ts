import { listingOfIds, loadGridView } from "~/features/portal/grid/listing.server";
import { endpoint, json } from "~/lib/api.server";
import { shareable } from "~/lib/sharing.server";
import type { Route } from "./+types/tiles";

/** The grid's next tiles, for our own pages. */
export const loader = endpoint<Route.LoaderArgs>({
  async GET({ request }) {
    const params = new URL(request.url).searchParams;
    const ids = params.get("ids");
    // What someone played last is theirs alone, and is kept nowhere.
    if (ids) return json(await listingOfIds(ids.split(",")));
    return json((await loadGridView(params)).listing, { headers: shareable(["shelf", "covers"]) });
  },
});
export const action = loader;
