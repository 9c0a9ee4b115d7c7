// A post's article, and what it loses on the way.
import { MAX_HTML_CHARS } from "~/features/articles/schema.server";
import { MAX_ARTICLE_CHARS } from "~/lib/constants";
import { formatNumber, truncate } from "~/lib/input/format";
import { withFootnotes } from "./fields.server";
import { lossesOf } from "./losses.server";
import type { OldSite, PostText, RawPost } from "./post";
import { articleOf } from "./text.server";

/** Leaves room for the featured picture at the top of a page. */
const MAX_KEPT_CHARS = MAX_ARTICLE_CHARS - 1000;

/** A text that is too long is cut, so that its post and its addresses still come in. */
export function textOf(raw: RawPost, site: OldSite): PostText & { article: string } {
  const { article: whole, pictures, links, shown, gaps } = articleOf(withFootnotes(raw), raw.link, site);
  const article = truncate(MAX_KEPT_CHARS, whole);
  const isCut = article !== whole || shown.length > MAX_HTML_CHARS;
  const { losses, leftOnOldSite } = lossesOf(raw, site, { article, shown, gaps, isCut });
  if (isCut) losses.unshift(`Metni çok uzun; ilk ${formatNumber(article.length)} karakteri alınır.`);
  return {
    article,
    pictures: isCut ? pictures.filter((address) => article.includes(address)) : pictures,
    links: isCut ? links.filter((path) => article.includes(path)) : links,
    leftOnOldSite,
    losses,
  };
}
