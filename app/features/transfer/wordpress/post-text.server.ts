// A post's article, and what it loses on the way.
import { MAX_HTML_CHARS } from "~/features/articles/schema.server";
import { MAX_ARTICLE_CHARS } from "~/lib/constants";
import { formatNumber, truncate } from "~/lib/input/format";
import type { OldSite, PostText, RawPost } from "./post";
import { articleOf } from "./text.server";

/** Leaves room for the featured picture at the top of a page. */
const MAX_KEPT_CHARS = MAX_ARTICLE_CHARS - 1000;
const NAMED_LOSSES = 8;

/** A text that is too long is cut, so that its post and its addresses still come in. */
export function textOf({ html, link }: RawPost, site: OldSite): PostText & { article: string } {
  const { article, pictures, lost } = articleOf(html.slice(0, MAX_HTML_CHARS), link, site);
  const kept = truncate(MAX_KEPT_CHARS, article);
  const losses = [
    (kept !== article || html.length > MAX_HTML_CHARS) &&
      `Metni çok uzun; ilk ${formatNumber(kept.length)} karakteri alınır.`,
    lost.length > 0 && `Şu kısa kodlar ve dosyalar taşınmaz: ${lost.slice(0, NAMED_LOSSES).join(", ")}.`,
  ];
  return {
    article: kept,
    pictures: pictures.filter((address) => kept.includes(address)),
    leftOnOldSite: [],
    losses: losses.filter((loss) => loss !== false),
  };
}
