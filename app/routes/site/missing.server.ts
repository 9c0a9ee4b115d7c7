import { data } from "react-router";
import { wellLikedTiles } from "~/features/portal/grid/related.server";

/** For a loader to throw: a 404 that offers games. */
export const missing = async (message: string) => data({ message, tiles: await wellLikedTiles() }, 404);
