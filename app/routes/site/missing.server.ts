import { data } from "react-router";
import { wellLikedTiles } from "~/features/portal/grid/related.server";
import { AppError } from "~/lib/http/errors";
import { loadFailure } from "~/lib/http/refusal.server";

/** For a loader to throw: a 404 that offers games. */
export const missing = async (message: string) => data({ message, tiles: await wellLikedTiles() }, 404);

/** For a loader's `catch`. */
export const missingOr = (alert: string) => async (error: unknown) => {
  const isMissing = error instanceof AppError && error.kind === "notFound";
  throw isMissing ? await missing(error.message) : loadFailure(error, alert);
};
