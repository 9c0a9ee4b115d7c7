import { renderSVG } from "uqr";
import { endpoint } from "~/lib/http/api.server";
import { shareableText } from "~/lib/http/sharing.server";

/** A denser code is too fine for a camera. */
const MAX_PATH_CHARS = 300;

export const loader = endpoint({
  async GET({ request }) {
    const { origin, searchParams } = new URL(request.url);
    const path = searchParams.get("path") ?? "";
    // Only ever an address of this site.
    const address = origin + (path.startsWith("/") && path.length <= MAX_PATH_CHARS ? path : "/");
    return shareableText("image/svg+xml", renderSVG(address, { border: 3 }), []);
  },
});
export const action = loader;
