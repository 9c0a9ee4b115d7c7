import { setImmediate as letOthersRun } from "node:timers/promises";
import { getProviders, getShownCategories } from "~/features/games/visible-games.server";
import { getShownPages } from "~/features/pages/pages.server";
import { listGameDates } from "~/features/portal/grid/listing.server";
import { INFO_PAGES } from "~/features/portal/portal";
import { getSite } from "~/features/settings/site.server";
import { endpoint } from "~/lib/http/api.server";
import { chunksOf } from "~/lib/runtime/chunks";
import { longList } from "~/lib/http/long-list.server";
import { pathOf } from "~/lib/http/paths";
import { shareableText } from "~/lib/http/sharing.server";

/** The most that the sitemap format allows. */
const MAX_ENTRIES = 50_000;

const ENTRIES_PER_TURN = 2000;

const isIndexed = (item: { is_no_index: number }) => !item.is_no_index;

async function* sitemapOf(origin: string) {
  const entry = (path: string, changedAt?: number) =>
    `<url><loc>${origin}${path}</loc>${changedAt ? `<lastmod>${new Date(changedAt).toISOString()}</lastmod>` : ""}</url>\n`;
  const games = await listGameDates();
  const own = [...(await getShownPages()).values()];
  const pages = [
    entry(pathOf("home"), games[0]?.updatedAt),
    ...(await getShownCategories()).filter(isIndexed).map(({ slug }) => entry(pathOf("category", slug))),
    ...(await getProviders()).map(({ slug }) => entry(pathOf("provider", slug))),
    ...Object.values(INFO_PAGES).map(({ path }) => entry(path)),
    ...((await getSite()).hasAdvertisePage ? [entry(pathOf("advertise"))] : []),
    ...own.slice(0, 1).map(({ published_at }) => entry(pathOf("pages"), published_at)),
    ...own
      .filter(isIndexed)
      .map((page) => entry(pathOf("page", page.id), Math.max(page.updated_at, page.published_at))),
  ];
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${pages.join("")}`;
  const indexedGames = games.filter(isIndexed).slice(0, MAX_ENTRIES - pages.length);
  for (const chunk of chunksOf(indexedGames, ENTRIES_PER_TURN)) {
    await letOthersRun();
    yield chunk.map(({ id, updatedAt }) => entry(pathOf("game", id), updatedAt)).join("");
  }
  yield "</urlset>\n";
}

export const loader = endpoint({
  async GET({ request }) {
    const origin = new URL(request.url).origin.replaceAll("&", "&amp;");
    return shareableText("application/xml", await longList(sitemapOf(origin)), [
      "games",
      "categories",
      "pages",
      "site",
    ]);
  },
});
export const action = loader;
