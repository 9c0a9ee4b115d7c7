// The HTML that WordPress would have made of a post's text.
import { decodeHTMLStrict } from "entities";
import { withLineBreaks } from "~/features/articles/line-breaks";
import { withoutInvisible } from "~/features/articles/unseen";
import {
  attributesInJson,
  figuresIn,
  isPicture,
  isVideo,
  linkTo,
  noteMaybeShown,
  partsOf,
  titlesIn,
  type Gaps,
} from "./attributes.server";
import { withoutHidden } from "./hidden.server";
import { withBlocks } from "./old-site.server";
import type { OldSite } from "./post";
import { BREAK, withoutShortcodes } from "./shortcodes.server";

const COMMENT = /<!--(.*?)(?:-->|$)/gs;
const BLOCK_EDGE = /^\s*(\/?)wp:([\w/-]+)\s*(.*)$/s;
/** These hold typed text, as the classic editor does. */
const TYPED_BLOCK = /^(freeform|shortcode)$/;
/** These show nothing that an article could lose. */
const EMPTY_BLOCK = /^(more|nextpage|spacer|separator|shortcode|freeform|html|paragraph|footnotes)$/;

export const noGaps = (): Gaps => ({
  shortcodes: new Set(),
  blocks: new Set(),
  pictures: new Set(),
  maybeShown: new Set(),
  figures: [],
  hidden: new Set(),
});

export const withoutControls = (text: string) => withoutInvisible(text.replace(/\r\n?/g, "\n"));

/** A block without HTML of its own is drawn by the server, from its attributes or from the rest of the site. */
function drawnBlock(name: string, json: string, site: OldSite, gaps: Gaps) {
  if (EMPTY_BLOCK.test(name)) return "";
  // WordPress's own are menus, search boxes and lists of posts. A plugin's name has a slash.
  const parts = name.includes("/") ? partsOf(name, attributesInJson(json), false, site, gaps) : undefined;
  if (!parts?.isWhole) gaps.blocks.add(name);
  return [...(parts?.before ?? []), ...(parts?.after ?? [])].join(BREAK);
}

/** A plugin's block that holds only other blocks gets its title from the server, as an accordion's panel does. */
function openingOf(name: string, json: string, hasOwnHtml: boolean, gaps: Gaps) {
  if (!name.includes("/")) return "";
  // "name" is what the editor calls the block.
  const attributes = attributesInJson(json).filter(([key]) => key !== "name");
  noteMaybeShown(attributes, gaps);
  gaps.figures.push(...figuresIn(attributes));
  return (hasOwnHtml ? [] : titlesIn(attributes)).map((title) => BREAK + title + BREAK).join("");
}

/** Newlines count in classic text, which may stand between blocks, and not inside a block. */
function withoutComments(html: string, site: OldSite, gaps: Gaps) {
  const done: string[] = [];
  const open: string[] = [];
  let text = "";
  const finish = () => {
    const isTyped = TYPED_BLOCK.test(open.at(-1) ?? "freeform");
    done.push(isTyped && text.trim() ? BREAK + withLineBreaks(text) + BREAK : text, "\n");
    text = "";
  };
  const pieces = html.split(COMMENT);
  for (const [index, piece] of pieces.entries()) {
    const [, isClosing, name, json = ""] = (index % 2 === 1 && BLOCK_EDGE.exec(piece.trimEnd())) || [];
    if (index % 2 === 0) text += piece;
    else if (name) {
      finish();
      if (isClosing) open.pop();
      else if (json.endsWith("/")) done.push(BREAK, drawnBlock(name, json.slice(0, -1), site, gaps), BREAK);
      else {
        open.push(name);
        done.push(openingOf(name, json, Boolean(pieces[index + 1]?.trim()), gaps));
      }
      if (open.length === 0) done.push(BREAK);
    } else if (/^(more|nextpage)\b/.test(piece))
      // "Read more" may stand in the middle of a sentence.
      text += piece.startsWith("more") && /^ *\p{Ll}/u.test(pieces[index + 1] ?? "") ? " " : BREAK;
    // A builder keeps a newline as a comment that holds a shortcode.
    else if (/^\s*\[\w+\]\s*$/.test(piece)) text += " ";
  }
  finish();
  // A builder's post has thousands of edges, and each element takes time to convert.
  return done.join("").replace(/(<p><\/p>\s*){2,}/g, BREAK);
}

/** An article holds no frame, so a video becomes a link to it. */
const withVideoLinks = (html: string) =>
  html.replace(/<iframe\b[^<>]*>/gi, (tag) => {
    const address = /src=["']((?:https?:)?\/\/[^"']+)/i.exec(tag)?.[1] ?? "";
    return isVideo(address) ? `<p>${linkTo(decodeHTMLStrict(address), "Videoyu izle")}</p>${tag}` : tag;
  });

/** A cover shows its picture as a background, which an article doesn't have. */
const withBackgrounds = (html: string) =>
  html.replace(/<(?:div|section|figure|header)\b[^<>]*>/gi, (tag) => {
    const address = /background(?:-image)?: *url\((?:["']|&quot;)?([^"'()&]+)/.exec(tag)?.[1] ?? "";
    return isPicture(address) ? `${tag}<p><img src="${address}"></p>` : tag;
  });

export function shownOf(html: string, site: OldSite) {
  const gaps = noGaps();
  for (const [, id = ""] of html.matchAll(/<!-- wp:block \{"ref":(\d+)/g))
    if (!site.blocks.has(id)) gaps.blocks.add(`blok ${id}`);
  const typed = withoutHidden(withoutControls(withBlocks(html, site.blocks)), gaps.hidden)
    // A caption stands under its picture.
    .replace(/\[(?:wp_)?caption\b[^[\]]*\]\s*(?:<a [^<>]*>)?<img[^<>]*>(?:<\/a>)?/g, `$&${BREAK}`)
    // WordPress embeds an address that has a line to itself.
    .replace(/^https?:\/\/[^\s<>"[\]]+$/gm, (address) => linkTo(decodeHTMLStrict(address)));
  const drawn = withoutComments(withoutShortcodes(typed, site, gaps), site, gaps);
  return { shown: withBackgrounds(withVideoLinks(drawn)), gaps };
}
