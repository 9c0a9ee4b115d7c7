// A post's text as an article: what WordPress would have made of it, in Markdown.
import { escapeAttribute } from "entities";
import { DomUtils, parseDocument } from "htmlparser2";
import { destinationOf, markdownOf, withLineBreaks } from "~/features/articles/from-html";
import { PICTURE_NAME } from "~/lib/input/addresses";
import { hostOf, isOnOldSite, VIDEO_SITE, withBlocks } from "./old-site.server";
import type { OldSite } from "./post";

const SHORTCODE = /\[(\/?)([a-z][\w-]*)(\s[^[\]]{0,2000})?\/?\](?!\])/gi;
const WORDPRESS_OWN = /^(audio|caption|embed|gallery|playlist|video|toc)$/i;

/**
 * Removes shortcodes' tags, and keeps the text between them. Words in brackets, such as "[Not]" and "[sic]", stay.
 * A shortcode with no closing tag stood for content that the file lacks, and is added to `lost`.
 */
function withoutShortcodes(html: string, lost?: Set<string>) {
  const closed = new Set(Array.from(html.matchAll(/\[\/([\w-]+)\]/g), ([, name]) => name));
  return html.replace(SHORTCODE, (whole: string, _closing, name: string, attributes = "", at: number) => {
    const isAlone =
      /(^|[\n>])\s*$/.test(html.slice(Math.max(0, at - 9), at)) &&
      /^\s*($|[\n<])/.test(html.slice(at + whole.length, at + whole.length + 9));
    const isCode =
      closed.has(name) ||
      WORDPRESS_OWN.test(name) ||
      attributes.includes("=") ||
      (name === name.toLowerCase() && (isAlone || (!attributes && name.length > "sic".length)));
    if (isCode && !closed.has(name)) lost?.add(`[${name}]`);
    return isCode ? "" : whole;
  });
}

const linkTo = (address: string, words = address) => `<a href="${address}">${words}</a>`;

/** What WordPress fills in when it shows a post. A video becomes a link to it, since an article holds no frame. */
function expanded(html: string, { attachments, blocks }: OldSite) {
  const pictureOf = (id: string) => `<p><img src="${escapeAttribute(attachments.get(id) ?? "")}"></p>`;
  return withBlocks(html, blocks)
    .replace(/\[(vc_raw_\w+)[^[\]]*\][^[]*\[\/\1\]/g, "")
    .replace(/\[gallery\b[^[\]]*?ids=["']?([\d, ]+)[^[\]]*\]/g, (_, ids: string) =>
      ids.split(/[, ]+/).map(pictureOf).join(""),
    )
    .replace(/\[caption\b[^[\]]*\]((?:<a [^<>]*>)?<img[^<>]*>(?:<\/a>)?)/g, "<p>$1</p>")
    .replace(/\[([\w-]+)\s[^[\]]*?\burl="([^"<>[\]]+)"[^[\]]*\]([^[\]]+)\[\/\1\]/g, (_, _name, url, words) =>
      linkTo(url, words),
    )
    .replace(
      /\[[\w-]*(?:spoiler|toggle|accordion|tab|box|faq|section)(?:[_-]item)?\s[^[\]]*?\btitle="([^"<>[\]]+)"[^[\]]*\]/g,
      "<p><b>$1</b></p>",
    )
    .replace(/<iframe\b[^<>]*?src=["']((?:https?:)?\/\/[^"'<>]+)[^<>]*>/gi, (tag, address: string) =>
      VIDEO_SITE.test(hostOf(address.replace(/^\/\//, "https://")))
        ? `<p>${linkTo(address, "Videoyu izle")}</p>${tag}`
        : tag,
    )
    .replace(/(?<=^|\n|\[embed[^[\]]{0,99}\])(https?:\/\/[^\s<>"[\]]+)(?=\n|$|\[\/embed\])/g, (address) =>
      linkTo(address),
    );
}

/** A picture often links to a larger copy of itself or to its own page, and both disappear with the old site. */
const LINKED_PICTURE = /\[(!\[(?:\\.|[^\\[\]])*\]\([^)]*\))\]\(([^)]*)\)/g;
const LINK = /(!?)\[((?:\\.|[^\\[\]]|!\[[^[\]]*\]\([^)]*\))*)\]\(([^)\s]*)\)/g;
const PICTURE = /(!\[(?:\\.|[^\\[\]])*\]\()([^)]*)\)/g;

/** Links to other posts lose the old host, and so reach our redirects under whichever domain. */
export function articleOf(html: string, link: string, site: OldSite) {
  const whole = (address: string) => URL.parse(address, link || site.home || undefined);
  const pictures = new Set<string>();
  const lost = new Set<string>();
  const shown = withoutShortcodes(expanded(html.replaceAll("\r", ""), site), lost);
  const article = markdownOf(html.includes("<!-- wp:") ? shown : withLineBreaks(shown))
    .replace(LINKED_PICTURE, (both, picture: string, target: string) => {
      const url = whole(target);
      const isOwnCopy =
        url && (PICTURE_NAME.test(url.pathname) || /attachment/.test(url.href) || url.href.startsWith(link));
      return isOwnCopy && isOnOldSite(url.href, site) ? picture : both;
    })
    .replace(LINK, (both, isPicture: string, words: string, target: string) => {
      const url = whole(target);
      if (isPicture || !url || !isOnOldSite(url.href, site)) return both;
      if (/\/wp-content\/|\.files\./.test(url.href)) {
        lost.add(url.pathname.slice(url.pathname.lastIndexOf("/") + 1));
        return both;
      }
      // We have no pages for tags and authors.
      if (/^\/(tag|etiket|author)\//.test(url.pathname)) return words;
      return hostOf(url.href) === hostOf(site.home)
        ? `[${words}](${destinationOf(url.pathname + url.search)})`
        : both;
    })
    .replace(PICTURE, (_, start: string, source: string) => {
      const address = destinationOf(whole(source)?.href ?? source);
      if (isOnOldSite(address, site)) pictures.add(address);
      return `${start}${address})`;
    });
  return { article, pictures: [...pictures], lost: [...lost] };
}

export function plainTextOf(html: string) {
  const document = parseDocument(withoutShortcodes(html).replace(/<\/p>|<br ?\/?>/gi, "\n"));
  DomUtils.findAll(({ name }) => name === "script" || name === "style", document.children).forEach(
    DomUtils.removeElement,
  );
  return DomUtils.textContent(document)
    .replace(/[^\P{Cc}\n]/gu, " ")
    .replace(/\n\s*/g, "\n")
    .trim();
}
