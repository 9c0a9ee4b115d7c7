import { data } from "react-router";
import { sessionInCookies } from "~/features/admins/cookie.server";
import { fallbackTiles } from "~/features/portal/grid/related.server";
import type { Asker } from "~/features/portal/pages.server";
import { AppError } from "~/lib/http/errors";
import { loadFailure } from "~/lib/http/refusal.server";
import { cacheKeyOf } from "~/lib/http/sharing.server";

/** For a loader to throw: a 404 that offers games. */
export const missing = async (message: string) => data({ message, tiles: await fallbackTiles() }, 404);

const isMissing = (error: unknown): error is AppError =>
  error instanceof AppError && error.kind === "notFound";

export function askerOf(request: Request): Asker {
  const { host, pathname } = new URL(request.url);
  return { copy: cacheKeyOf(request), host, isDocument: !pathname.endsWith(".data") };
}

/** A signed-in admin gets a hidden item's page too. The cookie is read only then, and no cache keeps that response. */
export async function withPreview<Page>(
  request: Request,
  load: (asker: Asker) => Promise<{ page: Page; headers: Headers }>,
) {
  try {
    return await load(askerOf(request));
  } catch (error) {
    if (!isMissing(error) || !(await sessionInCookies(request.headers.get("Cookie")))) throw error;
    const { page } = await load({ ...askerOf(request), withHidden: true });
    return { page, headers: new Headers({ "X-Robots-Tag": "noindex" }) };
  }
}

/** A loader's result, with its cache headers. Throws that 404 for an unknown item, and `alert` for other failures. */
export async function pageData<Page>(loading: Promise<{ page: Page; headers: Headers }>, alert: string) {
  try {
    const { page, headers } = await loading;
    return data(page, { headers });
  } catch (error) {
    throw isMissing(error) ? await missing(error.message) : loadFailure(error, alert);
  }
}
