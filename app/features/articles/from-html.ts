// Turns HTML into our Markdown: what is pasted into the editor, and what an import brings.
import Turndown from "turndown";
import { asShown } from "./as-shown";
import { titleFor } from "./link-marks";
import { sourceOf, withoutInvisible } from "./unseen";

const converter = new Turndown({
  headingStyle: "atx",
  bulletListMarker: "-",
  hr: "---",
});

const escape = converter.escape.bind(converter);
/** Most text has nothing to escape, and one look is quicker than Turndown's many. */
const MAY_BE_A_MARK = /^[-+=#>\d]|[\\*`[\]_~&<]/;
converter.escape = (text) =>
  MAY_BE_A_MARK.test(text) ? escape(text).replace(/&(?=#?\w+;)|<(?=[a-z])|~|^[#+](?=#*$)/gi, "\\$&") : text;

/** The attribute rather than `node.style`, because browsers drop the properties that only Word knows. */
const styleOf = (node: Element) => node.getAttribute("style") ?? "";
const asBlock = (text: string) => `\n\n${text}\n\n`;
const inOneLine = (text: string, separator = " ") =>
  text
    .trim()
    .split(/ *\n\s*/)
    .join(separator);

/** Applies `mark` to each line after its heading or list prefix, because Markdown's marks don't span lines. */
export const markEachLine = (text: string, mark: (words: string) => string) =>
  text.replace(
    /^( *(?:(?:#+|[-•>]|\d+\.) +)*)([^\s|].*)$/gm,
    (_, start, words) => start + mark(words.trimEnd()),
  );

/** A later rule wins over an earlier one. */
const rule = (filter: Turndown.Filter, replacement: (content: string, node: HTMLElement) => string) =>
  converter.addRule(String(filter), { filter, replacement });

/** The text that touches a mark on one side, in the same line. */
function beside(node: Node, side: "previousSibling" | "nextSibling"): string {
  const { parentNode, [side]: sibling } = node;
  const isMark = (other: Node) => /^(A|SU[BP]|S|B|I|CODE)$/.test(other.nodeName);
  if (!sibling) return parentNode && isMark(parentNode) ? beside(parentNode, side) : "";
  return isMark(sibling) || sibling.nodeName === "#text" ? (sibling.textContent ?? "") : "";
}
const startOf = (node: Node) => beside(node, "previousSibling").slice(-1) + node.textContent?.charAt(0);
const endOf = (node: Node) => node.textContent?.slice(-1) + beside(node, "nextSibling").charAt(0);

// Stars between digits are read as in "2**3".
rule("b", (content, node) =>
  /\d\d/.test(startOf(node)) ? content : markEachLine(content, (words) => `**${words}**`),
);
// Italics inside a word are dropped: "_" doesn't work there, and we read a star there as in "6*5".
rule("i", (content, node) =>
  /^[^\s\p{P}]\S/u.test(startOf(node)) || /\S[^\s\p{P}]$/u.test(endOf(node))
    ? content
    : markEachLine(content, (words) => `_${words}_`),
);
rule("s", (content) => `~~${content}~~`);

/** Without a sign, 10<sup>6</sup> would read 106. Brackets show where it ends, if nothing else does. */
function withSign(sign: string, content: string, node: Node) {
  const text = node.textContent?.trim() ?? "";
  // "®" and a note's "[1]" can't be misread.
  if (!/[\p{L}\d]/u.test(text) || /^\[.*\]$/.test(text)) return content;
  const isClear = /^[-−+]?[\p{L}\d.,]+$/u.test(text) && !/\S[\p{L}\d]/u.test(endOf(node));
  return isClear ? sign + content : `${sign}(${content})`;
}
rule("sup", (content, node) => withSign("^", content, node));
rule("sub", (content, node) => {
  if (/^\d+$/.test(content)) return content.replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉".charAt(Number(digit)));
  // Lowered text that follows no word is only small print.
  return /\S\S/.test(startOf(node)) ? withSign("\\_", content, node) : content;
});

rule(["h1", "h2", "h3", "h4", "h5", "h6"], (content, { nodeName }) =>
  // Markdown would take a last "#" for the heading's end.
  asBlock(`${"#".repeat(Number(nodeName[1]))} ${inOneLine(content).replace(/ #(?=#*$)/, " \\#")}`),
);

export const destinationOf = (address: string) =>
  address
    .trim()
    .replace(/[\s()<>\\]/g, (sign) => encodeURIComponent(sign).replace("(", "%28").replace(")", "%29"));

/** Marks a link until the text before it is known: after a "!" it would be a picture. */
const LINK_START = "\0";

rule("a", (content, node) => {
  const target = destinationOf(node.getAttribute("href") ?? "") + titleFor(node.getAttribute("rel") ?? "");
  return markEachLine(content, (words) => `${LINK_START}[${words}](${target})`);
});
rule("img", (_, node) => {
  const address = sourceOf((name) => node.getAttribute(name));
  const words = inOneLine(node.getAttribute("alt") ?? "").replaceAll("\u00a0", " ");
  // WordPress shows an emoji as a picture of it.
  if (/\b(emoji|wp-smiley)\b/.test(node.className)) return converter.escape(words);
  return /^\s*(https?:|\/)/i.test(address) ? `![${converter.escape(words)}](${destinationOf(address)})` : "";
});

const asItem = (mark: string, content: string) =>
  `${mark} ${content.trim().replace(/\n+/g, `\n${" ".repeat(mark.length + 1)}`)}\n`;

const lastNumbers = new WeakMap<Element, number>();

rule("li", (content, node) => {
  const list = node.parentElement;
  if (list?.nodeName !== "OL") return `\n${asItem("-", content)}`;
  const isReversed = list.hasAttribute("reversed");
  const last = lastNumbers.get(list);
  const counted =
    last === undefined
      ? (list.getAttribute("start") ?? (isReversed ? list.children.length : 1))
      : last + (isReversed ? -1 : 1);
  const number = Number(node.getAttribute("value") ?? counted);
  lastNumbers.set(list, number);
  const isLettered = /^a$/i.test(list.getAttribute("type") ?? "");
  return `\n${asItem(isLettered ? `- ${(number + 9).toString(36)})` : `${number}.`, content)}`;
});
// Google Docs puts an inner list beside its item, not in it.
rule(
  ({ nodeName, parentNode }) => /^[OU]L$/.test(nodeName) && /^[OU]L$/.test(parentNode?.nodeName ?? ""),
  (content) => `\n${content.trim().replace(/^/gm, "   ")}\n`,
);

// Word has no lists. It writes paragraphs that have a level, and that start with their number or bullet as text.
const levelInWord = (node?: Element | null) =>
  node?.nodeName === "P" ? Number(/mso-list:\s*l\d+\s+level(\d)/.exec(styleOf(node))?.[1] ?? 0) : 0;
const isMarkInWord = (node: Element) => /mso-list:\s*Ignore/.test(styleOf(node));
rule(
  (node) => isMarkInWord(node) && !/^H\d$/.test(node.closest("p, h1, h2, h3, h4, h5, h6")?.nodeName ?? ""),
  () => "",
);
rule(
  (node) => levelInWord(node) > 0,
  (content, node) => {
    const typed = Array.from(node.querySelectorAll("span")).find(isMarkInWord)?.textContent.trim() ?? "";
    // A number such as "a)" or "1.2" isn't a list marker in Markdown, so it follows a bullet.
    const mark = /^\d+[.)]$/.test(typed) ? typed : typed.length > 1 ? `- ${typed}` : "-";
    const item = "   ".repeat(levelInWord(node) - 1) + asItem(mark, content);
    return levelInWord(node.nextElementSibling) > 0 ? `\n${item}` : `\n${item}\n`;
  },
);

const MAX_SPAN = 50;

const cellTexts = new WeakMap<Element, string>();
/** A cell can hold no heading, quotation or rule, so their marks would show. */
const textOfCell = (cell: Element | null, separator: string) =>
  inOneLine((cell && cellTexts.get(cell))?.replace(/^(?:#+ |> ?|---$)+/gm, "") ?? "", separator);

/** The cells of a table, with an empty one wherever a merged cell reaches. */
function gridOf(rows: Element[]) {
  const grid = rows.map((): string[] => []);
  const spanOf = (cell: Element, name: string) => Math.min(Number(cell.getAttribute(name)) || 1, MAX_SPAN);
  for (const [top, row] of rows.entries()) {
    let left = 0;
    for (const cell of Array.from(row.children)) {
      while (grid[top]?.[left] !== undefined) left++;
      const text = textOfCell(cell, "<br>").replaceAll("|", "\\|");
      for (const [down, line] of grid.slice(top, top + spanOf(cell, "rowspan")).entries())
        for (let right = 0; right < spanOf(cell, "colspan"); right++)
          line[left + right] = down + right ? "" : text;
    }
  }
  return grid;
}

rule(["td", "th", "caption"], (content, cell) => {
  cellTexts.set(cell, content);
  return asBlock(content);
});
/** A browser shows a table's head first and its foot last, wherever they are written. */
const placeOf = ({ parentNode }: Element) => ({ THEAD: -1, TFOOT: 1 })[parentNode?.nodeName ?? ""] ?? 0;
rule("table", (content, table) => {
  const rows = Array.from(table.querySelectorAll("tr")).sort((a, b) => placeOf(a) - placeOf(b));
  // A table that holds another table, or has a single cell, is only for layout.
  if (table.querySelector("table") || table.querySelectorAll("td, th").length < 2) return asBlock(content);
  const grid = gridOf(rows);
  const width = Math.max(...grid.map(({ length }) => length));
  const [header, ...body] = grid.map(
    (cells) => `| ${Array.from({ length: width }, (_, at) => cells[at]).join(" | ")} |`,
  );
  const caption = textOfCell(table.querySelector("caption"), " ");
  return asBlock([caption, "", header, `|${" --- |".repeat(width)}`, ...body].join("\n").trim());
});

/** Whether HTML has formatting that Markdown would keep. Copied plain text, Markdown included, comes in other tags. */
export const hasFormatting = (html: string) =>
  /<(p|h[1-6]|li|table|a|b|strong|img|s|del|strike|su[bp]|math|details)[\s>]/i.test(html) ||
  /<\w[^<>]*(line-through|vertical-align: *su|role=.?heading)/i.test(html) ||
  /<span[^<>]*display: *block/i.test(html);

/** Turndown doesn't export its DOM, which is its own on the server and an inert one in a browser. */
function turndownsDocument() {
  let document: Document | undefined;
  new Turndown({
    blankReplacement(_, node) {
      document = node.ownerDocument;
      return "";
    },
  }).turndown("<p></p>");
  return document as Document;
}
let inertDocument: Document | undefined;

export function markdownOf(html: string) {
  inertDocument ??= turndownsDocument();
  const shown = asShown(withoutInvisible(html), inertDocument);
  // Turndown would copy the whole tree to spare its caller's, which nobody needs again.
  Object.defineProperty(shown, "cloneNode", { value: () => shown });
  const markdown = converter.turndown(shown).replaceAll(`!${LINK_START}`, "\\!");
  return (
    // This drops what is left of LINK_START too.
    withoutInvisible(markdown)
      // Two bold or struck runs that touch are one.
      .replace(/(\\.)|~{4}/g, "$1")
      .replace(/(\\.)|\*{4}/g, "$1")
      .split("\n")
      .map((line) => line.trimEnd())
      .join("\n")
      .replace(/\n{3,}/g, "\n\n")
      .trim()
  );
}
