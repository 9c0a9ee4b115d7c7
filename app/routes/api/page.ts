import { PAGE } from "~/features/pages/page";
import { getPage, pageNotFound } from "~/features/pages/pages.server";
import { changePage } from "~/features/pages/store.server";
import { deleteItems } from "~/features/trash/trash.server";
import { endpoint, success } from "~/lib/http/api.server";
import { readJson } from "~/lib/http/body.server";
import type { Route } from "./+types/page";
import { withToken } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  GET: withToken(async ({ params }) => success(await getPage(params.id))),
  PUT: withToken(async ({ request, params }, actor) => {
    const input = await readJson(request);
    return success(await changePage(actor, params.id, () => input));
  }),
  DELETE: withToken(async ({ params }, actor) => {
    if (!(await deleteItems(actor, PAGE, [params.id])).count) throw pageNotFound();
    return success({ _id: params.id });
  }),
});
export const action = loader;
