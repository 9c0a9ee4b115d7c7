// A post's text as an article: what WordPress would have made of it, in Markdown.
import { DomUtils, parseDocument } from "htmlparser2";
import { destinationOf, markdownOf } from "~/features/articles/from-html";
import { MAX_HTML_CHARS } from "~/features/articles/schema.server";
import { PICTURE_NAME } from "~/lib/input/addresses";
import { withoutHidden } from "./hidden.server";
import { hostOf, isFile, isOnOldSite } from "./old-site.server";
import type { OldSite } from "./post";
import { withoutShortcodes } from "./shortcodes.server";
import { noGaps, shownOf, withoutControls } from "./shown.server";

/** A picture often links to a larger copy of itself or to its own page, and both disappear with the old site. */
const LINKED_PICTURE = /\[(!\[(?:\\.|[^\\[\]])*\]\([^)]*\))\]\(([^)\s]*)(?: "[^"]*")?\)/g;
/** It passes over escaped signs, or each of them would start a search to the end of the text. */
const LINK = /\\.|(!?)\[((?:\\.|[^\\[\]]|!\[[^[\]]*\]\([^)]*\))*)\]\(([^)\s]*)( "[^"]*")?\)/g;
const PICTURE = /(!\[(?:\\.|[^\\[\]])*\]\()([^)]*)\)/g;

/** As in src="../a.png", which means nothing away from its post. */
const RELATIVE = /(<(?:a|img)\s(?:[^<>]*?\s)?(?:href|src)=["'])(\.\.?\/[^"'<>]+)/gi;

/** Links to other posts lose the old host, and so reach our redirects under whichever domain. */
export function articleOf(html: string, link: string, site: OldSite) {
  const whole = (address: string) => URL.parse(address, link || site.home || undefined);
  const pictures = new Set<string>();
  const links = new Set<string>();
  const { shown, gaps } = shownOf(html, site);
  const article = markdownOf(
    shown
      .slice(0, MAX_HTML_CHARS)
      .replace(RELATIVE, (_, start: string, address: string) => start + (whole(address)?.href ?? address)),
  )
    .replace(LINKED_PICTURE, (both, picture: string, target: string) => {
      const url = whole(target);
      const isOwnCopy =
        url && (PICTURE_NAME.test(url.pathname) || /attachment/.test(url.href) || url.href.startsWith(link));
      return isOwnCopy && isOnOldSite(url.href, site) ? picture : both;
    })
    .replace(LINK, (both, isPicture: string, words: string, target?: string, marks: string = "") => {
      const url = target !== undefined && whole(target);
      if (isPicture || !url || !isOnOldSite(url.href, site)) return both;
      if (/\/wp-content\/|\.files\./.test(url.href)) return both;
      // We have no pages for tags and authors.
      if (/^\/(tag|etiket|author)\//.test(url.pathname)) return words;
      if (hostOf(url.href) !== hostOf(site.home)) return both;
      const path = destinationOf(url.pathname + url.search);
      if (!isFile(url)) links.add(path);
      return `[${words}](${path}${marks})`;
    })
    .replace(PICTURE, (_, start: string, source: string) => {
      const address = destinationOf(whole(source)?.href ?? source);
      if (isOnOldSite(address, site)) pictures.add(address);
      return `${start}${address})`;
    });
  return { article, pictures: [...pictures], links: [...links], shown, gaps };
}

export function plainTextOf(html: string) {
  const document = parseDocument(
    withoutShortcodes(withoutHidden(withoutControls(html)), undefined, noGaps()).replace(
      /<\/?(p|div|li|h\d|t[dh]|br|blockquote)\b[^<>]*>|<!--(more|nextpage)-->/gi,
      "\n",
    ),
  );
  DomUtils.findAll(({ name }) => name === "script" || name === "style", document.children).forEach(
    DomUtils.removeElement,
  );
  // An entity may stand for a control character too.
  return withoutControls(DomUtils.textContent(document)).replaceAll("\t", " ").replace(/\n\s*/g, "\n").trim();
}
