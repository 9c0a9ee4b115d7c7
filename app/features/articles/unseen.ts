// Which elements of pasted or imported HTML no reader sees.
import type { Style } from "./styles";

const NEVER_TEXT =
  /^(head|title|style|script|noscript|template|iframe|object|video|audio|canvas|svg|select|datalist|textarea|xml|rp|annotation|annotation-xml|mphantom)$/;
/** The usual names, since the style sheet that hides these is seldom in the source. */
const FOR_SCREEN_READERS = /(^|\s)(screen-reader-text|sr-only|visually-?hidden)(\s|$)/;
const FOLDING = /accordion|collaps|spoiler|toggle|faq|\btabs?[-_]+(content|pane)/i;

const classOf = (node?: Element | null) => node?.getAttribute("class") ?? "";

const isComment = (node: Element, style: Style) =>
  /^comment/.test(style["mso-element"] ?? node.getAttribute("role") ?? "") ||
  /\bmsocom(mentreference|menttext|anchor|off|txt)\b/i.test(classOf(node));

const isTiny = (size = "") => /^(0[a-z%]*|1px)$/.test(size);

function isOutOfSight(style: Style) {
  const isPlaced = /absolute|fixed/.test(style.position ?? "");
  return (
    (isPlaced && /^rect\(([01](px)?[, ]*){4}\)/.test(style.clip ?? "")) ||
    /^inset\((50|100)%\)/.test(style["clip-path"] ?? "") ||
    (/hidden|clip/.test(style.overflow ?? style["overflow-y"] ?? "") &&
      [style.width, style.height, style["max-height"]].some(isTiny)) ||
    [isPlaced && style.left, isPlaced && style.top, style["text-indent"]].some(
      (offset) => offset && parseFloat(offset) <= -999,
    ) ||
    // What is about to fade in will be seen.
    (style.opacity === "0" && !(style.transition ?? style.transform ?? style.animation))
  );
}

export const isHidden = (node: Element, style: Style) =>
  (style.display ? style.display === "none" : node.hasAttribute("hidden")) ||
  (node.localName === "dialog" && !node.hasAttribute("open")) ||
  isOutOfSight(style) ||
  FOR_SCREEN_READERS.test(classOf(node));

/** The ids of the panels that some button opens. */
export const panelsIn = (html: string) =>
  new Set(
    Array.from(html.matchAll(/\s(?:aria-controls|data-(?:bs-)?target)=["']?#?([^"'<>]+)/gi)).flatMap(
      ([, ids = ""]) => ids.split(" "),
    ),
  );

const opensNext = (node?: Element | null) =>
  Boolean(node && (node.hasAttribute("aria-expanded") || node.localName === "button")) &&
  !node?.hasAttribute("aria-controls");

/** Whether a hidden element is a panel that a reader can open, as an accordion's answer is. */
export function canBeOpened(node: Element, panels: Set<string>) {
  const before = node.previousElementSibling;
  return (
    panels.has(node.getAttribute("id") ?? "#") ||
    node.getAttribute("hidden") === "until-found" ||
    /^(tabpanel|region)$/.test(node.getAttribute("role") ?? "") ||
    (node.localName !== "span" &&
      (opensNext(before) ||
        opensNext(before?.firstElementChild) ||
        FOLDING.test(`${classOf(node)} ${classOf(node.parentElement)}`)))
  );
}

/** A formula often comes twice: as MathML, and as a drawing of it in loose pieces. Only the first can be read. */
function isFormulaPair(mathml: Element | null, drawing: Element | null) {
  const math = mathml?.localName === "math" ? mathml : mathml?.firstChild;
  return (
    drawing?.getAttribute("aria-hidden") === "true" &&
    math?.nodeName.toLowerCase() === "math" &&
    (drawing.nextSibling === mathml || drawing.previousSibling === mathml || !drawing.nextSibling)
  );
}

export const isFormula = (node: Element) =>
  isFormulaPair(node, node.nextElementSibling) || isFormulaPair(node, node.previousElementSibling);

export const isNeverText = (node: Element, style: Style) =>
  NEVER_TEXT.test(node.localName) ||
  isComment(node, style) ||
  (node.hasAttribute("aria-hidden") &&
    (isFormulaPair(node.previousElementSibling, node) || isFormulaPair(node.nextElementSibling, node)));

const SOURCES = ["data-src", "data-lazy-src", "data-original", "data-lazy", "src", "data-srcset", "srcset"];

/** The address of a picture or a frame. One that loads lazily has a placeholder where its address belongs. */
export function sourceOf(attribute: (name: string) => string | null | undefined) {
  const sources = SOURCES.map((name) => {
    const value = attribute(name)?.trim() ?? "";
    return name.endsWith("srcset") ? value.replace(/,?\s.*/s, "") : value;
  });
  return (
    sources.find((source) => /[./]/.test(source) && !source.startsWith("data:")) ?? attribute("src") ?? ""
  );
}

const INVISIBLE = /[^\t\n\r -~\u00a0-\uffff]|[\u00ad\u200b\u2060-\u2064\ufeff]/g;

/** Some programs write a line break as one of the control characters that become a space here. */
export const withoutInvisible = (text: string) =>
  text.replace(INVISIBLE, (sign) => ("\v\f\u0085".includes(sign) ? " " : ""));
