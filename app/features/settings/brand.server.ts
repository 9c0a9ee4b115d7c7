import { hash } from "node:crypto";
import { pathOf } from "~/lib/http/paths";
import { shadesOf } from "./colors";
import { DEFAULT_SITE, type SiteSettings } from "./site";
import { getSite } from "./site.server";

/** The widest size isn't square. It is the picture of a shared link that has none of its own. */
export const SITE_CARD = 1200;

/** Each size of the site's icon, and Makara's own for a site that has neither icon nor logo. */
export const DEFAULT_ICONS = {
  96: "/favicon.svg",
  180: "/apple-touch-icon.png",
  192: "/icon-192.png",
  512: "/icon-512.png",
  [SITE_CARD]: "/card.png",
};
export type IconSize = keyof typeof DEFAULT_ICONS;

export const iconSourceOf = ({ iconUrl, logoUrl }: SiteSettings) => iconUrl || logoUrl;

/** The address changes with the picture, because browsers and chat apps keep an icon for weeks. */
export function iconPathOf(site: SiteSettings, size: IconSize) {
  const source = iconSourceOf(site);
  return source ? pathOf("icon", `${size}-${hash("sha1", source).slice(0, 8)}.png`) : DEFAULT_ICONS[size];
}

/** Nothing needs escaping here: the colour is six hex digits, and the icon's address is our own. */
function headOf(site: SiteSettings) {
  const shades = site.accentColor ? Object.entries(shadesOf(site.accentColor)) : [];
  const rules = [
    shades.length > 0 && `:root{${shades.map((shade) => shade.join(":")).join(";")}}`,
    iconSourceOf(site) &&
      `[data-mark]{border-radius:25%;background:url(${iconPathOf(site, 96)}) 0 0/100%;print-color-adjust:exact}[data-mark]>*{display:none}`,
  ].filter(Boolean);
  return { icon: iconPathOf(site, 96), touchIcon: iconPathOf(site, 180), styles: rules.join("") };
}

/** The site's icons and styles for every page's head. If the database fails, Makara's defaults are used. */
export const getBrandHead = async () => headOf(await getSite().catch(() => DEFAULT_SITE));
