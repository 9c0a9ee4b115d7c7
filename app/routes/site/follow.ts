import { setTimeout as sleep } from "node:timers/promises";
import { redirect } from "react-router";
import { withOperatorKnown } from "~/features/admins/cookie.server";
import { isPageSlot } from "~/features/ads/ad";
import { findAdTarget } from "~/features/ads/delivery.server";
import { countFollowedLink } from "~/features/counts/counting.server";
import { fillMacros } from "~/features/links/macros";
import { endpoint } from "~/lib/http/api.server";
import { callerContext } from "~/lib/http/caller.server";
import { logOnceAMinute, reportError } from "~/lib/runtime/faults.server";
import { pathOf } from "~/lib/http/paths";
import type { Route } from "./+types/follow";

/** How long a visitor is kept waiting for a locked database. The count is still tried after that. */
const COUNT_TIMEOUT_MS = 400;

/** A header holds only ASCII, so other characters are escaped as a browser would escape them. */
function toAscii(address: string) {
  const hasPlainHost = /^https?:\/\/[!-~]*?([/?#]|$)/i.test(address);
  return hasPlainHost ? address.replace(/[^!-~]+/g, encodeURI) : new URL(address).href;
}

/** An ad's link. It redirects whether or not the click can be counted. */
export const loader = endpoint<Route.LoaderArgs>({
  async GET({ request, params: { id }, context }) {
    const target = await findAdTarget(id);
    if (!target) return redirect(pathOf("home"));

    const params = new URL(request.url).searchParams;
    const slot = params.get("slot");
    if (isPageSlot(slot)) {
      const link = {
        id,
        slot,
        pageNonce: params.get("m") ?? "",
        showingNonce: params.get("s") ?? "",
        impressionWasCounted: params.has("seen"),
      };
      const counted = withOperatorKnown(context.get(callerContext), request.headers.get("Cookie"))
        .then((caller) => countFollowedLink(link, caller))
        .catch((error: unknown) =>
          logOnceAMinute("Tıklama kaydedilemedi", { ad: id, cause: reportError(error).message }),
        );
      await Promise.race([counted, sleep(COUNT_TIMEOUT_MS, undefined, { ref: false })]);
    }
    const address = fillMacros(target, { slot: isPageSlot(slot) ? slot : "", adId: id });
    return redirect(toAscii(address), { headers: { "X-Robots-Tag": "noindex" } });
  },
});
export const action = loader;
