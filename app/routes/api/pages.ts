import { listPages } from "~/features/pages/pages.server";
import { createPage } from "~/features/pages/store.server";
import { endpoint, success } from "~/lib/http/api.server";
import { readJson } from "~/lib/http/body.server";
import type { Route } from "./+types/pages";
import { withToken } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  GET: withToken(async () => success(await listPages())),
  POST: withToken(async ({ request }, actor) =>
    success(await createPage(actor, await readJson(request)), { status: 201 }),
  ),
});
export const action = loader;
