import { listGameDates } from "~/features/portal/grid/listing.server";
import { pathOf } from "~/features/portal/paths";
import { INFO_PAGES } from "~/features/portal/portal";
import { endpoint } from "~/lib/api.server";
import { shareableText } from "~/lib/sharing.server";
import type { Route } from "./+types/sitemap";

/** The most that the sitemap format allows. */
const MAX_ENTRIES = 50_000;

export const loader = endpoint<Route.LoaderArgs>({
  async GET({ request }) {
    const origin = new URL(request.url).origin.replaceAll("&", "&amp;");
    const entry = (path: string, changedAt?: number) =>
      `<url><loc>${origin}${path}</loc>${changedAt ? `<lastmod>${new Date(changedAt).toISOString()}</lastmod>` : ""}</url>`;
    const games = await listGameDates();
    const entries = [
      entry(pathOf("home"), games[0]?.updatedAt),
      ...Object.values(INFO_PAGES).map(({ path }) => entry(path)),
      ...games.map(({ id, updatedAt }) => entry(pathOf("game", id), updatedAt)),
    ];
    const xml = `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${entries.slice(0, MAX_ENTRIES).join("\n")}\n</urlset>\n`;
    return shareableText("application/xml", xml, ["games"]);
  },
});
export const action = loader;
