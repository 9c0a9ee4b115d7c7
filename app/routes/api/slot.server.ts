import type { LoaderFunctionArgs } from "react-router";
import { AD_MESSAGES, type AdFormat } from "~/features/ads/ad";
import { toPublicAd } from "~/features/ads/delivery.server";
import { serveApiAd } from "~/features/counts/counting.server";
import { endpoint, json, success } from "~/lib/api.server";
import { callerContext } from "~/lib/caller.server";

export const slotEndpoint = (format: AdFormat) =>
  endpoint<LoaderFunctionArgs>({
    async GET({ context }) {
      const ad = await serveApiAd(format, context.get(callerContext));
      return ad ? success(toPublicAd(ad)) : json({ success: false, error: AD_MESSAGES.notFound });
    },
  });
