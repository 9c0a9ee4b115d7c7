// Rebuilds any HTML as a browser shows it, in plain tags: blocks hold lines, and a mark or a link holds only words.
import { stylesFrom, type Style } from "./styles";
import { canBeOpened, isFormula, isHidden, isNeverText, panelsIn, withoutInvisible } from "./unseen";

/** What text inherits from the elements around it. */
interface Look {
  link?: Element;
  shift?: "sup" | "sub";
  isStruck?: boolean;
  isBold?: boolean;
  isItalic?: boolean;
  isCode?: boolean;
  isInvisible?: boolean;
  hasNoSize?: boolean;
  keepsLines?: boolean;
  isInHeading?: boolean;
  /** Each item of a flex or grid box stands apart. Only the box's own children get this. */
  itemDisplay?: string;
}

/** A block that is being filled, with the marks that are still open at its end. */
interface Block {
  element: Element;
  open: { mark: string | Element; element: Element }[];
  /** Whether it ends in words, rather than in nothing or in another block. */
  isInLine?: boolean;
}

const TABLE_PARTS = /^(table|caption|thead|tbody|tfoot|tr|td|th)$/;
const KEPT_BLOCKS = /^(p|h[1-6]|[ou]l|li|blockquote|hr)$/;
const OTHER_BLOCKS =
  /^(address|article|aside|center|d[ldt]|details|dialog|dir|div|fieldset|fig(caption|ure)|footer|form|header|hgroup|legend|main|menu|mtr|nav|pre|search|section|summary)$/;
const BLOCK_DISPLAY = /^(block|flex|grid|flow-root|list-item|table|-webkit-box)/;

/** A link to a place in the other document, or to a file on someone's computer, leads nowhere here. */
const isUsefulLink = (node: Element) =>
  node.localName === "a" && /^\s*(https?:|mailto:|tel:|\/)/i.test(node.getAttribute("href") ?? "");

const pixelsOf = (length = "") =>
  parseFloat(length) * (length.endsWith("em") ? 16 : length.endsWith("pt") ? 4 / 3 : 1) || 0;
/** A smaller gap or shift only adjusts the look. */
const MIN_PIXELS = 4;

function spaceAt(side: "left" | "right", style: Style) {
  function widthOf(property: string) {
    const [top, right = top, , left = right] = style[property]?.split(/\s+/) ?? [];
    return pixelsOf(style[`${property}-${side}`] ?? (side === "left" ? left : right));
  }
  // A highlighted word has padding, and its suffix still belongs to it.
  const isHighlighted = style.background ?? style["background-color"];
  return widthOf("margin") + (isHighlighted ? 0 : widthOf("padding")) >= MIN_PIXELS ? " " : "";
}

function shiftOf(node: Element, style: Style) {
  const tag = node.localName;
  // Many sites put a <sup> on the baseline, and then move it.
  const align = style.top || style.bottom ? undefined : style["vertical-align"];
  if (align === "super" || (tag === "sup" && align !== "baseline")) return "sup";
  if (style.position === "relative" && pixelsOf(style.top) <= -MIN_PIXELS) return "sup";
  if (align === "sub" || (tag === "sub" && align !== "baseline")) return "sub";
  const parent = node.parentElement?.localName ?? "";
  if (!/^msu[bp]/.test(parent) || !node.previousElementSibling) return undefined;
  return parent === "msub" || node.nextElementSibling ? "sub" : "sup";
}

function lookOf(node: Element, style: Style, around: Look, block?: string): Look {
  const tag = node.localName;
  const isHeading = /^h\d$/.test(block ?? "");
  const decided = (property: string, values: RegExp, otherwise?: boolean) =>
    style[property] && style[property] !== "inherit" ? values.test(style[property]) : otherwise;
  const size = style["font-size"] ?? "100%";
  return {
    link: isUsefulLink(node) ? node : around.link,
    shift: block ? undefined : (around.shift ?? shiftOf(node, style)),
    // No style of a child takes away its parent's line.
    isStruck: around.isStruck || decided("text-decoration", /line-through/, /^(s|del|strike)$/.test(tag)),
    isBold:
      !isHeading &&
      tag !== "th" &&
      decided("font-weight", /^(bold|[6-9]00)/, around.isBold || tag === "b" || tag === "strong"),
    isItalic: decided("font-style", /italic|oblique/, around.isItalic || tag === "i" || tag === "em"),
    isCode: around.isCode || (tag === "code" && !around.keepsLines),
    isInvisible: decided("visibility", /hidden|collapse/, around.isInvisible),
    hasNoSize: parseFloat(size) === 0 || (around.hasNoSize && /\d(em|%)|inherit/.test(size)),
    keepsLines: decided(
      style["white-space"] ? "white-space" : "white-space-collapse",
      /^(pre|break-spaces)/,
      around.keepsLines || tag === "pre",
    ),
    isInHeading: around.isInHeading || isHeading,
    itemDisplay: /flex|grid/.test(style.display ?? "") ? style.display : undefined,
  };
}

/** The plain tag of an element that stands on lines of its own. */
function blockOf(node: Element, { display }: Style, around: Look) {
  const tag = node.localName;
  if (TABLE_PARTS.test(tag)) return tag;
  if (/^h[1-6]$/.test(tag)) return around.isInHeading ? "div" : tag;
  if (node.getAttribute("role") === "heading" || node.getAttribute("class") === "MsoTitle") {
    const level = node.hasAttribute("role") ? (node.getAttribute("aria-level") ?? "2") : "1";
    return around.isInHeading ? "div" : `h${/^[1-6]$/.test(level) ? level : 6}`;
  }
  const isItem = BLOCK_DISPLAY.test(around.itemDisplay ?? "");
  if (!isItem && /^(inline|contents)/.test(display ?? "")) return undefined;
  if (KEPT_BLOCKS.test(tag)) return tag;
  const isBlock = isItem || OTHER_BLOCKS.test(tag) || BLOCK_DISPLAY.test(display ?? "");
  return isBlock || (tag === "math" && node.getAttribute("display") === "block") ? "div" : undefined;
}

/** What a browser draws before and after an element's own text: a gap, quotation marks or a formula's signs. */
function signsOf(node: Element, style: Style, around: Look): [string, string] {
  const tag = node.localName;
  if (tag === "q") return ["“", "”"];
  if (tag === "msqrt") return ["√(", ")"];
  if (node.parentElement?.localName === "mfrac") {
    const bar = node.nextElementSibling ? "/" : "";
    return node.firstElementChild?.nextElementSibling ? ["(", `)${bar}`] : ["", bar];
  }
  if (tag === "mfrac") return [node.previousElementSibling?.localName === "mn" ? " " : "", ""];
  if (/^(button|mtd|rt)$/.test(tag) || around.itemDisplay) return [" ", " "];
  if (style.display?.startsWith("inline-") && /^(div|p|li)$/.test(tag)) return [" ", " "];
  return [spaceAt("left", style), spaceAt("right", style)];
}

/** Raised text has no italics, whose "_" could run into that of the text beside it. */
const marksOf = ({ link, shift, isStruck, isBold, isItalic, isCode }: Look) =>
  [link, shift, isStruck && "s", isBold && "b", isItalic && !shift && "i", isCode && "code"].filter(
    (mark) => mark !== undefined && mark !== false,
  );

/** Goes on in the marks that are open, so that runs which look alike become one. */
function add({ element, open }: Block, content: string | Element, marks: (string | Element)[] = []) {
  const document = element.ownerDocument;
  let shared = 0;
  while (shared < marks.length && open[shared]?.mark === marks[shared]) shared++;
  open.length = shared;
  const end = () => open.at(-1)?.element ?? element;
  const isText = typeof content === "string";
  for (const mark of isText && !content.trim() ? [] : marks.slice(shared)) {
    const made = typeof mark === "string" ? document.createElement(mark) : (mark.cloneNode() as Element);
    open.push({ mark, element: end().appendChild(made) });
  }
  const last = end().lastChild;
  if (isText && last?.nodeName === "#text") (last as Text).appendData(content);
  else end().appendChild(isText ? document.createTextNode(content) : content);
}

function addText(block: Block, source: string, look: Look) {
  const text = withoutInvisible(source).replace(/[^\S\n ]/g, " ");
  if (!text || look.hasNoSize || (!block.isInLine && !text.trim())) return;
  block.isInLine = true;
  if (look.isInvisible) return add(block, " ");
  for (const [index, line] of (look.keepsLines ? text.split("\n") : [text]).entries()) {
    if (index > 0) add(block, block.element.ownerDocument.createElement("br"));
    if (line) add(block, line, marksOf(look));
  }
}

/** `document` only makes elements. It must be one that loads nothing and runs nothing. */
export function asShown(html: string, document: Document) {
  const source = document.createElement("div");
  source.innerHTML = html;
  const sheets = /<style/i.test(html) ? Array.from(source.querySelectorAll("style")) : [];
  const styleOf = stylesFrom(
    sheets.map((sheet) => (sheet.getAttribute("media") === "print" ? "" : sheet.textContent)).join("\n"),
  );
  const panels = panelsIn(html);

  function addChildren(block: Block, parent: Element, look: Look) {
    for (let child = parent.firstChild; child; child = child.nextSibling) {
      if (child.nodeType === child.TEXT_NODE) addText(block, child.nodeValue ?? "", look);
      if (child.nodeType === child.ELEMENT_NODE) addElement(block, child as Element, look);
    }
  }

  function addElement(block: Block, node: Element, around: Look) {
    let style = styleOf(node);
    if (isNeverText(node, style)) return;
    const isGone = isHidden(node, style);
    if ((isGone || style.visibility === "hidden") && canBeOpened(node, panels))
      style = { ...style, display: "block", visibility: "visible" };
    else if (isGone && isFormula(node)) style = {};
    else if (isGone) return;

    const tag = node.localName;
    if (tag === "br" || tag === "img") block.isInLine = true;
    if (tag === "br") return add(block, document.createElement("br"));
    // The converter needs the marker of a list's item in Word as an element of its own.
    const name = style["mso-list"] === "ignore" ? tag : blockOf(node, style, around);
    const look = lookOf(node, style, around, name);
    if (tag === "img") {
      if (!look.isInvisible) add(block, node.cloneNode() as Element, marksOf({ link: look.link }));
    } else if (name) {
      const element = name === tag ? (node.cloneNode() as Element) : document.createElement(name);
      addChildren({ element, open: [] }, node, look);
      // Turndown is slow on an empty block, which matters only where it ends a line.
      if (element.firstChild || block.isInLine || !/^(p|div)$/.test(name)) add(block, element);
      block.isInLine = false;
    } else {
      const [before, after] = signsOf(node, style, around);
      if (before) addText(block, before, look);
      addChildren(block, node, look);
      if (after) addText(block, after, look);
    }
  }

  const element = document.createElement("div");
  addChildren({ element, open: [] }, source, {});
  return element;
}
