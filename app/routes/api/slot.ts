import { AD_MESSAGES } from "~/features/ads/messages";
import { toPublicAd } from "~/features/ads/delivery.server";
import { serveApiAd } from "~/features/counts/counting.server";
import { endpoint, json, success } from "~/lib/http/api.server";
import { callerContext } from "~/lib/http/caller.server";
import type { Route } from "./+types/slot";

/** The three slot calls. Each counts one impression of the ad that it returns. */
export const loader = endpoint<Route.LoaderArgs>({
  async GET({ pattern, context }) {
    const ad = await serveApiAd(pattern.endsWith("banner") ? "banner" : "splash", context.get(callerContext));
    return ad ? success(toPublicAd(ad)) : json({ success: false, error: AD_MESSAGES.notFound });
  },
});
export const action = loader;
