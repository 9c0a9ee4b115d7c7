import { data } from "react-router";
import { fallbackTiles } from "~/features/portal/grid/related.server";
import { AppError } from "~/lib/http/errors";
import { loadFailure } from "~/lib/http/refusal.server";

/** For a loader to throw: a 404 that offers games. */
export const missing = async (message: string) => data({ message, tiles: await fallbackTiles() }, 404);

/** A loader's result, with its cache headers. Throws that 404 for an unknown item, and `alert` for other failures. */
export async function pageData<Page>(loading: Promise<{ page: Page; headers: Headers }>, alert: string) {
  try {
    const { page, headers } = await loading;
    return data(page, { headers });
  } catch (error) {
    const isMissing = error instanceof AppError && error.kind === "notFound";
    throw isMissing ? await missing(error.message) : loadFailure(error, alert);
  }
}
