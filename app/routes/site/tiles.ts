import { loadGridView, tilesOfIds } from "~/features/portal/grid/listing.server";
import { endpoint, json } from "~/lib/http/api.server";
import { readForm } from "~/lib/http/body.server";
import { textOf } from "~/lib/input/form";
import { shareable } from "~/lib/http/sharing.server";

/** The grid's next tiles, for our own pages. */
export const loader = endpoint({
  async GET({ request }) {
    const params = new URL(request.url).searchParams;
    const { listing } = await loadGridView(params, params.get("category") ?? "");
    return json(listing, { headers: shareable(["visibleGames", "covers"]) });
  },
  // A POST, because a whole grid's ids are too long for a URL, and a visitor's recent games must stay out of logs.
  POST: async ({ request }) =>
    json(await tilesOfIds(textOf(await readForm(request, "anonymous"), "ids").split(","))),
});
export const action = loader;
