import { redirect } from "react-router";
import { getIcon } from "~/features/portal/drawings.server";
import { DEFAULT_ICONS, type IconSize } from "~/features/settings/brand.server";
import { endpoint } from "~/lib/http/api.server";
import { AppError } from "~/lib/http/errors";
import { MESSAGES } from "~/lib/http/messages";
import type { Route } from "./+types/icon";

const HEADERS = { "Content-Type": "image/png", "Cache-Control": "public, max-age=86400" };

/** An earlier icon's address gives the present one. */
export const loader = endpoint<Route.LoaderArgs>({
  async GET({ params }) {
    const size = parseInt(params.id) as IconSize;
    if (!(size in DEFAULT_ICONS)) throw new AppError("notFound", MESSAGES.addressNotFound);
    const icon = await getIcon(size);
    return icon ? new Response(icon, { headers: HEADERS }) : redirect(DEFAULT_ICONS[size]);
  },
});
export const action = loader;
