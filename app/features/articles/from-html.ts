// Turns HTML into our Markdown: what is pasted into the editor, and what an import brings.
import Turndown from "turndown";

const converter = new Turndown({
  headingStyle: "atx",
  bulletListMarker: "-",
  hr: "---",
});

const escape = converter.escape.bind(converter);
converter.escape = (text) =>
  escape(text.replaceAll("\u00a0", " ")).replace(/&(?=#?\w+;)|<(?=[a-z])|~(?=~)/gi, "\\$&");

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

converter.remove((node) =>
  /^(head|title|style|script|noscript|template|iframe|object|video|audio|svg|button|select|textarea|xml)$/i.test(
    node.nodeName,
  ),
);

// Google Docs puts everything inside a <b> that isn't bold, and marks what is bold with a style.
const isBold = (node: Element) =>
  /^(B|STRONG|SPAN)$/.test(node.nodeName) &&
  /^(bold|[6-9]00)/.test(
    /(?:^|[; ])font-weight: *(\w+)/.exec(styleOf(node))?.[1] ?? (node.nodeName === "SPAN" ? "" : "bold"),
  );
rule(["b", "strong"], (content) => content);
rule(isBold, (content) =>
  markEachLine(
    content.replace(/\\.|\*\*/g, (mark) => (mark === "**" ? "" : mark)),
    (words) => `**${words}**`,
  ),
);
const isItalic = (node: Element) =>
  /^(I|EM)$/.test(node.nodeName) ||
  (node.nodeName === "SPAN" && !isBold(node) && /font-style: *italic/.test(styleOf(node)));
rule(isItalic, (content, { previousSibling, nextSibling }) => {
  // Italics inside a word are dropped: "_" doesn't work there, and we read a star there as in "6*5".
  const around = `${previousSibling?.textContent?.slice(-1) ?? ""}${nextSibling?.textContent?.[0] ?? ""}`;
  return /[\p{L}\d]/u.test(around) ? content : markEachLine(content, (words) => `_${words}_`);
});

// Without a sign, 10<sup>6</sup> would read 106, and <s>100</s>50 would read 10050.
rule("sup", (content) => (/^\d/.test(content) ? `^${content}` : content));
rule(
  (node) => /^(S|DEL|STRIKE)$/.test(node.nodeName),
  (content) => markEachLine(content, (words) => `~~${words}~~`),
);

rule(["h1", "h2", "h3", "h4", "h5", "h6"], (content, { nodeName }) =>
  asBlock(`${"#".repeat(Number(nodeName[1]))} ${inOneLine(content)}`),
);
rule(
  (node) => node.className === "MsoTitle",
  (content) => asBlock(`# ${inOneLine(content)}`),
);

rule("pre", (_, node) => asBlock(node.textContent.split("\n").map(converter.escape).join("\n")));

export const destinationOf = (address: string) =>
  address
    .trim()
    .replace(/[\s()<>\\]/g, (sign) => encodeURIComponent(sign).replace("(", "%28").replace(")", "%29"));

/** Marks a link until the text before it is known: after a "!" it would be a picture. */
const LINK_START = "\0";

// A link to a place in the other document, or to a file on someone's computer, leads nowhere here.
rule("a", (content, node) => {
  const address = node.getAttribute("href") ?? "";
  const isUseful = /^\s*(https?:|mailto:|tel:|\/)/i.test(address);
  return isUseful
    ? markEachLine(content, (words) => `${LINK_START}[${words}](${destinationOf(address)})`)
    : content;
});
/** A picture that loads lazily has a placeholder where its address belongs. */
const pictureIn = (node: Element) =>
  ["data-src", "data-lazy-src", "src"].map((name) => node.getAttribute(name)).find(Boolean) ?? "";
rule("img", (_, node) => {
  const address = pictureIn(node);
  const words = inOneLine(node.getAttribute("alt") ?? "");
  // WordPress shows an emoji as a picture of it.
  if (/\b(emoji|wp-smiley)\b/.test(node.className)) return words;
  return /^\s*(https?:|\/)/i.test(address) ? `![${converter.escape(words)}](${destinationOf(address)})` : "";
});

const asItem = (mark: string, content: string) =>
  `${mark} ${content.trim().replace(/\n+/g, `\n${" ".repeat(mark.length + 1)}`)}\n`;

const lastNumbers = new WeakMap<Element, number>();

rule("li", (content, node) => {
  const list = node.parentElement;
  if (list?.nodeName !== "OL") return asItem("-", content);
  const isReversed = list.hasAttribute("reversed");
  const last = lastNumbers.get(list);
  const counted =
    last === undefined
      ? (list.getAttribute("start") ?? (isReversed ? list.children.length : 1))
      : last + (isReversed ? -1 : 1);
  const number = Number(node.getAttribute("value") ?? counted);
  lastNumbers.set(list, number);
  return asItem(
    /^a$/i.test(list.getAttribute("type") ?? "") ? `- ${(number + 9).toString(36)})` : `${number}.`,
    content,
  );
});
// Google Docs puts an inner list beside its item, not in it.
rule(
  ({ nodeName, parentNode }) => /^[OU]L$/.test(nodeName) && /^[OU]L$/.test(parentNode?.nodeName ?? ""),
  (content) => `${content.trim().replace(/^/gm, "   ")}\n`,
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
    return levelInWord(node.nextElementSibling) > 0 ? item : `${item}\n`;
  },
);

const MAX_SPAN = 50;

/** The cells of a table, with an empty one wherever a merged cell reaches. */
function gridOf(rows: Element[]) {
  const grid = rows.map((): string[] => []);
  const spanOf = (cell: Element, name: string) => Math.min(Number(cell.getAttribute(name)) || 1, MAX_SPAN);
  for (const [top, row] of rows.entries()) {
    let left = 0;
    for (const cell of Array.from(row.children)) {
      while (grid[top]?.[left] !== undefined) left++;
      const text = inOneLine(converter.turndown(cell as HTMLElement), "<br>").replaceAll("|", "\\|");
      for (const [down, line] of grid.slice(top, top + spanOf(cell, "rowspan")).entries())
        for (let right = 0; right < spanOf(cell, "colspan"); right++)
          line[left + right] = down + right ? "" : text;
    }
  }
  return grid;
}

rule(["tr", "td", "th", "caption"], asBlock);
rule("table", (content, table) => {
  const rows = Array.from(table.querySelectorAll("tr"));
  // A table that holds another table, or has a single cell, is only for layout.
  if (table.querySelector("table") || table.querySelectorAll("td, th").length < 2) return asBlock(content);
  const grid = gridOf(rows);
  const width = Math.max(...grid.map(({ length }) => length));
  const [header, ...body] = grid.map(
    (cells) => `| ${Array.from({ length: width }, (_, at) => cells[at]).join(" | ")} |`,
  );
  const caption = converter.escape(inOneLine(table.querySelector("caption")?.textContent ?? ""));
  return asBlock([caption, "", header, `|${" --- |".repeat(width)}`, ...body].join("\n").trim());
});

rule(
  (node) => node.hasAttribute("hidden") || /(^|[; ])display: *none/.test(styleOf(node)),
  () => "",
);

/** Whether HTML has formatting that Markdown would keep. Copied plain text, Markdown included, comes in other tags. */
export const hasFormatting = (html: string) => /<(p|h[1-6]|li|table|a|b|strong|img)[\s>]/i.test(html);

export const markdownOf = (html: string) =>
  converter
    .turndown(html)
    .replaceAll(`!${LINK_START}`, "\\!")
    .replaceAll(LINK_START, "")
    // Two bold runs that touch are one.
    .replace(/(\\.)|\*{4}/g, "$1")
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();

const BLOCK =
  /^<\/?(p|div|h\d|[ou]l|li|d[ldt]|table|t[rdh]|thead|tbody|tfoot|caption|blockquote|fig\w+|section|article|hr|br|pre|address|!--)\b/i;

/** For typed HTML, as in WordPress's classic editor: a newline is a line break, and an empty line ends a paragraph. */
export function withLineBreaks(html: string) {
  const parts = html.split(/(<pre\b.*?<\/pre>|<[a-z/!][^<>]*>)/is);
  return parts
    .map((part, index) => {
      if (index % 2 === 1) return part;
      const text = BLOCK.test(parts[index - 1] ?? "<p>") ? part.trimStart() : part;
      return (BLOCK.test(parts[index + 1] ?? "<p>") ? text.trimEnd() : text).replaceAll("\n", "<br>");
    })
    .join("");
}
