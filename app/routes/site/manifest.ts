import { iconPathOf, iconSourceOf, type IconSize } from "~/features/settings/brand.server";
import { THEME_COLOR } from "~/lib/constants";
import { getSite } from "~/features/settings/site.server";
import { endpoint } from "~/lib/http/api.server";
import { pathOf } from "~/lib/http/paths";
import { shareableText } from "~/lib/http/sharing.server";

export const loader = endpoint({
  async GET() {
    const site = await getSite();
    const icon = (size: IconSize) => ({
      src: iconPathOf(site, size),
      sizes: `${size}x${size}`,
      type: "image/png",
    });
    const manifest = {
      name: site.name,
      short_name: site.name,
      lang: "tr",
      start_url: pathOf("home"),
      display: "standalone",
      background_color: THEME_COLOR,
      theme_color: THEME_COLOR,
      // Only Makara's own icon is known to have room for a mask.
      icons: [icon(192), icon(512), ...(iconSourceOf(site) ? [] : [{ ...icon(512), purpose: "maskable" }])],
    };
    return shareableText("application/manifest+json", JSON.stringify(manifest), ["site"]);
  },
});
export const action = loader;
