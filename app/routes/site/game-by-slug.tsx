import { redirect } from "react-router";
import { GAME_MESSAGES } from "~/features/games/messages";
import { PortalError } from "~/features/portal/frame/PortalError";
import { findGameIdBySlug } from "~/features/portal/grid/listing.server";
import { slugify } from "~/lib/input/fold";
import { pathOf } from "~/lib/http/paths";
import { tagsOf } from "~/lib/http/tags.server";
import type { Route } from "./+types/game-by-slug";
import { missing } from "./missing.server";

export async function loader({ params, url }: Route.LoaderArgs) {
  const slug = slugify(params.slug);
  const id = slug && (await findGameIdBySlug(slug));
  if (!id) throw await missing(GAME_MESSAGES.notFound);
  return redirect(pathOf("game", id) + tagsOf(url), 301);
}

export const ErrorBoundary = PortalError;

// Never shown. Without it the router writes each such address to the log.
export default function Nothing() {
  return null;
}
