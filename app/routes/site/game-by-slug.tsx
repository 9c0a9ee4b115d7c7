import { redirect } from "react-router";
import { gameNotFound } from "~/features/games/games.server";
import { findGameIdBySlug } from "~/features/portal/grid/listing.server";
import { pathOf } from "~/features/portal/paths";
import { slugify } from "~/lib/fold";
import { loadFailure } from "~/lib/refusal.server";
import { ErrorScreen } from "~/ui/ErrorScreen";
import type { Route } from "./+types/game-by-slug";

export async function loader({ params }: Route.LoaderArgs) {
  const slug = slugify(params.slug);
  const id = slug && (await findGameIdBySlug(slug));
  if (!id) throw loadFailure(gameNotFound());
  return redirect(pathOf("game", id));
}

export function ErrorBoundary() {
  return <ErrorScreen />;
}
