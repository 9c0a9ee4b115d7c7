import { redirect } from "react-router";
import { iconPathOf, SITE_CARD } from "~/features/settings/brand.server";
import { getSite } from "~/features/settings/site.server";

const HEADERS = { "Content-Type": "image/jpeg", "Cache-Control": "public, max-age=600" };

/** A shared link's picture. The site's own stands in for one that couldn't be drawn. */
export const cardResponse = async (card?: BodyInit) =>
  card ? new Response(card, { headers: HEADERS }) : redirect(iconPathOf(await getSite(), SITE_CARD));
