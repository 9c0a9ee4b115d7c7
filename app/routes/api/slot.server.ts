import type { LoaderFunctionArgs } from "react-router";
import { AD_MESSAGES, type Placement } from "~/features/ads/ad";
import { toPublicAd } from "~/features/ads/serving.server";
import { serveApiAd } from "~/features/counts/counting.server";
import { endpoint, json, success } from "~/lib/api.server";
import { callerContext } from "~/lib/caller.server";

export const slotEndpoint = (placement: Placement) =>
  endpoint<LoaderFunctionArgs>({
    async GET({ context }) {
      const ad = await serveApiAd(placement, context.get(callerContext));
      return ad ? success(toPublicAd(ad)) : json({ success: false, error: AD_MESSAGES.notFound });
    },
  });
