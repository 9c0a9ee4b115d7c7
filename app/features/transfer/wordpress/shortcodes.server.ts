// Tells shortcodes from words in brackets by their shape, and puts HTML in their place.
import { DomUtils, parseDocument } from "htmlparser2";
import {
  addressIn,
  NO_PARTS,
  partsOf,
  unescaped,
  type Attribute,
  type Gaps,
  type Parts,
} from "./attributes.server";
import type { OldSite } from "./post";

/** Ends a paragraph, wherever it stands. */
export const BREAK = "<p></p>";

/** Brackets in a comment, a script or a tag are passed over. */
const TOKEN =
  /<!--.*?(?:-->|$)|<(script|style)\b.*?(?:<\/\1>|$)|<[a-z][^<>]*>|(\[?)\[(\/?)([a-z][\w-]*)([\s=][^[\]]*|\/)?\](\]?)/gis;
const ATTRIBUTE = /(?:([\w-]+)=)?(?:["“”″]([^"“”″]*)["“”″]|'([^']*)'|(\S+))/g;
const WORDPRESS_OWN = /^(audio|caption|embed|gallery|playlist|video|toc)$/i;
/** These show nothing when they are empty. */
const LAYOUT =
  /(^|[_-])(row|col|column|section|container|inner|text|spacer?|divider|separator|gap|clear|line|hr|br)$/;
/** As in [s]5000[/s]. */
const LIKE_HTML = /^(b|strong|i|em|s|del|strike|su[bp])$/i;
const BLOCKS = /\n|<(p|div|h\d|[ou]l|table|img)\b/i;
const INLINE_TAGS = /<\/?(a|b|i|u|em|strong|span)\b[^<>]*>|&nbsp;/gi;
/** How far around a shortcode its line is looked at. */
const NEAR = 200;

interface Tag {
  start: number;
  end: number;
  name: string;
  attributes: Attribute[];
  isClosing: boolean;
  /** As in [[gallery]], which shows [gallery]. */
  isEscaped: boolean;
  closing?: Tag;
  html?: string;
}

const attributesIn = (text: string) =>
  Array.from(text.replace(/^=|\s\/$|(?<=["'])\/$|^\/$/g, "").matchAll(ATTRIBUTE), (match): Attribute => {
    const value = match[2] ?? match[3] ?? match[4] ?? "";
    const name = match[1]?.toLowerCase().replaceAll("-", "_") ?? "";
    // Builders write the signs that would end an attribute in these ways.
    return [
      name,
      value.replace(/%22|``/g, '"').replace(/(?<!%\w\w)%9[13]/g, (sign) => (sign === "%91" ? "[" : "]")),
    ];
  });

export function tagsIn(html: string) {
  const tags: Tag[] = [];
  const open = new Map<string, Tag[]>();
  for (const { 0: whole, 2: left, 3: slash, 4: name, 5: rest = "", 6: right, index } of html.matchAll(
    TOKEN,
  )) {
    if (!name) continue;
    const tag: Tag = {
      start: index + (left ? 1 : 0),
      end: index + whole.length - (right ? 1 : 0),
      name,
      attributes: attributesIn(rest),
      isClosing: slash === "/",
      isEscaped: Boolean(left && right),
    };
    tags.push(tag);
    if (tag.isEscaped) continue;
    const alike = open.get(name) ?? [];
    open.set(name, alike);
    const opening = tag.isClosing ? alike.pop() : undefined;
    if (opening) opening.closing = tag;
    if (!tag.isClosing && !/(^|[\s"'])\/$/.test(rest)) alike.push(tag);
  }
  return tags;
}

const textBefore = (html: string, at: number) =>
  html.slice(Math.max(0, at - NEAR), at).replace(INLINE_TAGS, "");
const textAfter = (html: string, at: number) => html.slice(at, at + NEAR).replace(INLINE_TAGS, "");

/** Whether words stand on the same line, right before `start` or right after `end`. */
export function isInSentence(html: string, start: number, end: number) {
  const last = textBefore(html, start).split("\n").at(-1)?.trimEnd().at(-1) ?? ">";
  return !">]".includes(last) || /^[ \t]*[^\s<[]/.test(textAfter(html, end));
}

/** "[wild]", "[sic]" and "[RTP = 96]" are words. */
function isShortcode({ name, attributes, closing, isClosing, start, end }: Tag, html: string) {
  if (closing || isClosing || name.includes("_")) return true;
  if (attributes.some(([key]) => key) && attributes.filter(([key]) => !key).length < 2) return true;
  if (attributes.length === 0 && WORDPRESS_OWN.test(name)) return true;
  if (name !== name.toLowerCase()) return false;
  if (attributes.length > 0 && addressIn(attributes[0]?.[1] ?? "")) return true;
  const isCellOrItem = /<(t[dh]|li|h\d|code)\b[^<>]*>\s*$/i.test(textBefore(html, start));
  const isListOfWords =
    /\]\s+$/.test(textBefore(html, start).split("\n").at(-1) ?? "") || /^ +\[[^/]/.test(textAfter(html, end));
  return (
    attributes.every(([, value]) => /^\d+$/.test(value)) &&
    !(isCellOrItem || isListOfWords || isInSentence(html, start, end))
  );
}

/** The markup that a builder has packed as base64, if that is what `content` is. */
export function fromBase64(content: string) {
  if (!/^[A-Za-z\d+/]{8,}={0,2}$/.test(content)) return undefined;
  const text = Buffer.from(content, "base64").toString();
  return /[^\P{Cc}\s]|\ufffd/u.test(text) || !/<[a-z]|%[\dA-F]{2}/.test(text) ? undefined : unescaped(text);
}

/** Packed HTML, with its tags closed so that it can't swallow what follows. */
function unpacked(content: string) {
  const html = fromBase64(content)
    ?.replace(/\s+/g, " ")
    .replace(/<[a-z][^<>]*$/i, "");
  if (html === undefined) return undefined;
  return DomUtils.getOuterHTML(parseDocument(html), { encodeEntities: "utf8" });
}

const asParagraphs = (parts: string[] = []) => BREAK + parts.map((part) => part + BREAK).join("");

/** What stands in the place of a shortcode's two tags. `content` is undefined if it holds other shortcodes. */
function edgesOf(html: string, tag: Tag, content: string | undefined, { before, after = [] }: Parts) {
  const { start, end, closing } = tag;
  const inside = content ?? html.slice(end, Math.min(end + NEAR, closing?.start ?? end));
  const isInline = !BLOCKS.test(inside) && isInSentence(html, start, (closing ?? tag).end);
  // A title or a picture stands above the content, and an explanation of a word goes after it.
  const isExplained = Boolean(content) && !before.some((part) => part.startsWith("<"));
  if (!isInline || (before.length > 0 && !isExplained)) return [asParagraphs(before), asParagraphs(after)];
  const notes = [...before.map((part) => `(${part})`), ...after].map((part) => ` ${part}`).join("");
  if (!closing || content === "") return [" ", notes];
  // Words stay apart, but a suffix stays attached, as does the rest of a word after its initial.
  const isApart = /^[\p{Lu}\d[]/u.test(textAfter(html, closing.end)) && !/^\p{L}$/u.test(inside);
  return [/[\p{L}\d.!?:]$/u.test(textBefore(html, start)) ? " " : "", notes + (isApart ? " " : "")];
}

/** Without a site, only the text between the tags is kept. */
export function withoutShortcodes(html: string, site: OldSite | undefined, gaps: Gaps) {
  if (!html.includes("[")) return html;
  const tags = tagsIn(html).filter((tag) => isShortcode(tag, html));
  const pieces: string[] = [];
  let at = 0;
  for (const [index, tag] of tags.entries()) {
    const { start, end, closing, attributes } = tag;
    if (start < at) continue;
    pieces.push(html.slice(at, start - (tag.isEscaped ? 1 : 0)));
    at = end + (tag.isEscaped ? 1 : 0);
    if (tag.isEscaped || tag.isClosing) {
      pieces.push(tag.isEscaped ? html.slice(start, end) : (tag.html ?? BREAK));
      continue;
    }

    if (closing && LIKE_HTML.test(tag.name)) {
      pieces.push(`<${tag.name}>`);
      closing.html = `</${tag.name}>`;
      continue;
    }

    // Only the innermost ones' content is read, so that each part of a text is read once.
    let content =
      closing && tags[index + 1] !== closing ? undefined : html.slice(end, closing?.start ?? end).trim();
    const address = content?.startsWith("http") ? addressIn(content) : "";
    const packed = content && unpacked(content);
    if (closing && content && packed !== undefined) {
      pieces.push(asParagraphs([packed]));
      at = closing.end;
      continue;
    }
    if (closing && address && site) {
      attributes.push(["", address]);
      [at, content] = [closing.start, ""];
    }

    const name = tag.name.toLowerCase();
    const parts = site ? partsOf(name, attributes, content !== "", site, gaps) : NO_PARTS;
    if (content === "" && !parts.isWhole && !LAYOUT.test(name)) gaps.shortcodes.add(`[${tag.name}]`);
    const [opening = "", ending = ""] = edgesOf(html, tag, content, parts);
    pieces.push(opening, parts.opening ?? "", closing ? "" : ending);
    if (closing) closing.html = (parts.opening ? "</a>" : "") + ending;
  }
  return pieces.join("") + html.slice(at);
}
