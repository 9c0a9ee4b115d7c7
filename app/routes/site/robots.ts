import { endpoint } from "~/lib/http/api.server";
import { pathOf } from "~/lib/http/paths";
import { shareableText } from "~/lib/http/sharing.server";

export const loader = endpoint({
  async GET({ request }) {
    const rules = ["/admin", "/api/", pathOf("adLink")].map((path) => `Disallow: ${path}`);
    const lines = ["User-agent: *", ...rules, "", `Sitemap: ${new URL(pathOf("sitemap"), request.url)}`, ""];
    return shareableText("text/plain", lines.join("\n"), []);
  },
});
export const action = loader;
