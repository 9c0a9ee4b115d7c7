// The site's RSS feed.
import { HOME_RESULT, searchResultOf } from "~/features/articles/seo";
import { findGamesBy } from "~/features/games/games.server";
import { getVisibleGames } from "~/features/games/visible-games.server";
import { getShownPages, teasersOf } from "~/features/pages/pages.server";
import { getSite } from "~/features/settings/site.server";
import { pathOf } from "~/lib/http/paths";

/** Each kind has its own share, so that a bulk add pushes no page out. */
const NEWEST_GAMES = 30;
const NEWEST_PAGES = 20;

interface Entry {
  title: string;
  path: string;
  publishedAt: number;
  summary?: string;
}

async function newestGames(): Promise<Entry[]> {
  const { games } = await getVisibleGames();
  const newest = games.toSorted((a, b) => b.published_at - a.published_at).slice(0, NEWEST_GAMES);
  const ids = newest.map(({ id }) => id);
  const stored = await findGamesBy("id", ids);
  return newest.map(({ id, title, published_at }) => ({
    title,
    path: pathOf("game", id),
    publishedAt: published_at,
    summary: stored.get(id)?.description,
  }));
}

async function newestPages(): Promise<Entry[]> {
  const newest = [...(await getShownPages()).values()].slice(0, NEWEST_PAGES);
  const teasers = await teasersOf(newest);
  return newest.map(({ id, title, published_at }, index) => ({
    title,
    path: pathOf("page", id),
    publishedAt: published_at,
    summary: teasers[index]?.summary,
  }));
}

/** XML has no way to write these, and a single one makes a reader refuse the whole feed. */
const NOT_IN_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const escape = (text: string) =>
  text.replace(NOT_IN_XML, "").replace(/[&<>"]/g, (mark) => `&#x${mark.charCodeAt(0).toString(16)};`);

const element = (name: string, text: string) => `<${name}>${escape(text)}</${name}>`;

const itemOf = ({ title, path, publishedAt, summary }: Entry, origin: string) =>
  [
    "<item>",
    element("title", title),
    element("link", origin + path),
    element("guid", origin + path),
    element("pubDate", new Date(publishedAt).toUTCString()),
    // Readers take an item's description for HTML, so plain text is escaped twice.
    summary ? element("description", escape(summary)) : "",
    "</item>",
  ].join("");

export async function renderFeed(origin: string) {
  const site = await getSite();
  const entries = [...(await newestPages()), ...(await newestGames())];
  entries.sort((a, b) => b.publishedAt - a.publishedAt);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom"><channel>',
    element("title", site.name),
    element("link", origin + pathOf("home")),
    element("description", searchResultOf(HOME_RESULT, site).description),
    element("language", "tr"),
    `<atom:link href="${escape(origin + pathOf("feed"))}" rel="self" type="application/rss+xml"/>`,
    ...entries.map((entry) => itemOf(entry, origin)),
    "</channel></rss>\n",
  ].join("\n");
}
