import { THEME_COLOR } from "~/features/settings/site";
import { getSite } from "~/features/settings/site.server";
import { endpoint } from "~/lib/api.server";
import { pathOf } from "~/lib/paths";
import { shareableText } from "~/lib/sharing.server";
import type { Route } from "./+types/manifest";

export const loader = endpoint<Route.LoaderArgs>({
  async GET() {
    const { name } = await getSite();
    const manifest = {
      name,
      short_name: name,
      lang: "tr",
      start_url: pathOf("home"),
      display: "standalone",
      background_color: THEME_COLOR,
      theme_color: THEME_COLOR,
      icons: [
        { src: "/icon-192.png", sizes: "192x192", type: "image/png" },
        { src: "/icon-512.png", sizes: "512x512", type: "image/png" },
        { src: "/icon-512.png", sizes: "512x512", type: "image/png", purpose: "maskable" },
      ],
    };
    return shareableText("application/manifest+json", JSON.stringify(manifest), ["site"]);
  },
});
export const action = loader;
