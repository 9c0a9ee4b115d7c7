// Reads the operator's Markdown, for visitors' pages and for the editor's preview. People who have never heard of
// Markdown write these texts, so its rules give way wherever they would change a letter or a digit.
import MarkdownIt, { type StateCore, type StateInline, type Token } from "markdown-it";
import { sizeInName } from "~/lib/input/pictures";
import { placeCards, type CardOf } from "./game-cards";
import { isRel } from "./link-marks";

// Raw HTML comes out as text. An indented line is an indented paragraph, not code.
const markdown = new MarkdownIt({ html: false, breaks: true }).disable("code");

// "[Not]: önemli" and "[6](altı)" are no links. The library's own check refuses javascript: and its like.
const isSafe = markdown.validateLink.bind(markdown);
markdown.validateLink = (address) =>
  isSafe(address) && /^([a-z]+:|[/#?]|\.\.?\/|[a-z][\w.]*[-/][\w./-]+$)/i.test(address);
const normalize = markdown.normalizeLink.bind(markdown);
markdown.normalizeLink = (address) => normalize(address.replace(/^www\./i, "https://$&"));

/** A multiple of four, so that it holds whole pairs of marks. */
const MAX_MARKS_BACK = 200;

/** Turkish puts a suffix right after a mark, as in "**“Wild”**lar", and a star inside "6*5" or "2**3" is arithmetic. */
markdown.inline.State = class extends markdown.inline.State {
  override scanDelims(start: number, canSplitWord: boolean) {
    const scanned = super.scanDelims(start, canSplitWord);
    const { length } = scanned;
    if (this.src[start] === "_" || length > 2) return scanned;
    const before = this.src[start - 1] ?? " ";
    const after = this.src[start + length] ?? " ";
    if (this.src[start] === "~") return { length, can_open: /\S/.test(after), can_close: /\S/.test(before) };
    const alike = this.delimiters
      .slice(-MAX_MARKS_BACK)
      .filter((mark) => mark.length === length && (mark.open || mark.close));
    const isOpen = (alike.length / length) % 2 === 1;
    if (length === 1) {
      const isInside = /[\p{L}\d)%]/u.test(before) && /[\p{L}\d(%]/u.test(after);
      return isInside ? { length, can_open: false, can_close: isOpen && /\p{L}/u.test(after) } : scanned;
    }
    const isPower = /\d\d/.test(before + after) && !isOpen;
    return { length, can_open: !isPower && /\S/.test(after), can_close: !isPower && /\S/.test(before) };
  }
};

/** The only way to break a line inside a table's cell. */
function lineBreakTag(state: StateInline, silent: boolean) {
  const [tag] = /^<br ?\/?>/i.exec(state.src.slice(state.pos, state.pos + 6)) ?? [];
  if (!tag) return false;
  if (!silent) state.push("hardbreak", "br", 0);
  state.pos += tag.length;
  return true;
}

/** A no-break space is kept only where it does its job, as in "5 TL". Beside a mark it is a space like any other. */
const withPlainSpaces = (text: string) =>
  text.replace(/[\u00a0\u2007\u202f]/g, (space, at: number) =>
    /^[\p{L}\d%₺€$]{2}$/u.test(text.charAt(at - 1) + text.charAt(at + 1)) ? space : " ",
  );

/** Markdown lets only "1." interrupt a paragraph, so a later step would end the explanation of the step before it. */
function withStepsApart(text: string) {
  let last = NaN;
  return text
    .split("\n")
    .map((line, index, lines) => {
      const number = Number(/^ {0,3}(\d+)[.)][ \t]/.exec(line)?.[1]);
      if (Number.isNaN(number)) return line;
      const isNext = number === last + 1;
      last = number;
      const isUnderText = /^(?![-*] |\d+[.)]\s)\S/.test(lines[index - 1] ?? "");
      return isNext && isUnderText ? `\n${line}` : line;
    })
    .join("\n");
}

function readAsTyped(state: StateCore) {
  const src = withPlainSpaces(state.src);
  const uses = new Map<string, number>();
  for (const [label] of src.toLowerCase().matchAll(/\[[^[\]\n]+\]/g))
    uses.set(label, (uses.get(label) ?? 0) + 1);
  const asTyped = (text: string) =>
    withStepsApart(text)
      // Bullets as word processors write them.
      .replace(/^([ \t]*)[•·●▪◦‣][ \t]*/gm, "$1- ")
      // "+ 5 tur" is no list, and three tildes are an ornament.
      .replace(/^\+(?= \d)/gm, "\\+")
      .replace(/\\.|~{3,}/g, (found) => (found.startsWith("~") ? "\\~".repeat(found.length) : found))
      // ">100x" is no quotation.
      .replace(/^((?:[ \t]*(?:[-*+>]|\d+[.)])[ \t])*[ \t]*)>(?=\S)/gm, "$1\\>")
      // "[1]: https://…" would vanish, as the definition of a link that nothing uses.
      .replace(/^\[[^[\]\n]+\](?=:)/gm, (label) =>
        uses.get(label.toLowerCase()) === 1 ? `\\${label}` : label,
      )
      // A line right under a list or a table isn't part of it.
      .replace(/^( *(?:[-*]|\d+\.)[ \t].*)\n(?=\p{L})/gmu, "$1\n\n")
      .replace(/^(\|.*\|) *\n(?=[^|\n]+$)/gm, "$1\n\n");
  // A backslash would show in a block of code.
  state.src = src
    .split(/^(```[^`\n]*\n.*?(?:^ *```+ *$|(?!.)))/ms)
    .map((part, index) => (index % 2 === 1 ? part : asTyped(part)))
    .join("");
}

/** Turkish writes "third" as "3.", so numbered lines are a list only if they count 1, 2, 3. Others stay as typed. */
function keepNumbers({ tokens }: StateCore) {
  const open: number[][] = [];
  for (const [index, { type }] of tokens.entries()) {
    if (type.endsWith("_list_open")) open.push([index]);
    if (type.startsWith("list_item")) open.at(-1)?.push(index);
    const own = (type.endsWith("_list_close") && open.pop()) || [];
    if (type !== "ordered_list_close") continue;
    const items = own.filter((at) => tokens[at]?.type === "list_item_open");
    if (items.length > 1 && items.every((at, place) => tokens[at]?.info === String(place + 1))) continue;

    for (const at of [...own, index]) (tokens[at] as Token).hidden = true;
    for (const at of items) {
      const [item, start, text, end] = tokens.slice(at, at + 4) as [Token, Token, Token, Token];
      const number = `${item.info}${item.markup} `;
      if (start.type !== "paragraph_open")
        Object.assign(item, { type: "inline", content: number, children: [] });
      else {
        text.content = number + text.content;
        start.hidden = end.hidden = false;
      }
    }
  }
}

/** Markdown drops a row's cells beyond the header's count. This appends them to the row's last cell. */
function keepCells({ tokens, src }: StateCore) {
  const lines = src.split("\n");
  let line = "";
  let count = 0;
  for (const [index, { type, map }] of tokens.entries()) {
    if (type === "tr_open") {
      line = lines[map?.[0] ?? 0] ?? "";
      count = 0;
    }
    if (type === "td_open") count++;
    if (type !== "tr_close" || count === 0) continue;
    const cells = line
      .replaceAll("\\|", "¦")
      .replace(/^[\s>]*\||\|\s*$/g, "")
      .split("|");
    (tokens[index - 2] as Token).content += ["", ...cells.slice(count)].join(" |").trimEnd();
  }
}

function fitThePage({ tokens }: StateCore) {
  // The page has the only h1, and no level is skipped under it.
  const above: string[] = [];
  let tag = "";
  for (const token of tokens) {
    if (token.type === "heading_open") {
      while ((above.at(-1) ?? "") >= token.tag) above.pop();
      tag = `h${Math.min(6, above.push(token.tag) + 1)}`;
    }
    if (token.type.startsWith("heading")) token.tag = tag;
    if (token.type === "fence" && token.info) token.content = `${token.info}\n${token.content}`;
    // A wide table scrolls, which the keyboard must be able to do too.
    if (token.type === "table_open") token.attrSet("tabindex", "0");
    for (const picture of token.children?.filter(({ type }) => type === "image") ?? []) {
      const size = sizeInName(String(picture.attrGet("src")));
      for (const [name, pixels] of Object.entries(size ?? {})) picture.attrSet(name, String(pixels));
      picture.attrSet("loading", "lazy");
    }
  }
}

function markLinks({ tokens }: StateCore) {
  for (const link of tokens.flatMap(({ children }) => children ?? [])) {
    const title = link.type === "link_open" ? String(link.attrGet("title") ?? "") : "";
    if (!title || !isRel(title)) continue;
    const address = String(link.attrGet("href"));
    link.attrs = [
      ["href", address],
      ["rel", title.trim().toLowerCase() + (/^(https?:)?\/\//i.test(address) ? " noopener" : "")],
    ];
  }
}

markdown.inline.ruler.before("autolink", "lineBreakTag", lineBreakTag);
markdown.core.ruler.before("block", "readAsTyped", readAsTyped);
markdown.core.ruler.before("inline", "keepNumbers", keepNumbers);
markdown.core.ruler.before("inline", "keepCells", keepCells);
markdown.core.ruler.push("fitThePage", fitThePage);
markdown.core.ruler.push("markLinks", markLinks);
markdown.core.ruler.push("placeCards", placeCards);

export const renderArticle = (text: string, cardOf?: CardOf) => markdown.render(text, { cardOf });

/** Renders an article's opening paragraph separately from the rest. */
export function renderWithLead(text: string, cardOf?: CardOf) {
  const tokens = markdown.parse(text, { cardOf });
  const opening = tokens.splice(0, tokens[0]?.type === "paragraph_open" ? 3 : 0);
  const render = (some: Token[]) => markdown.renderer.render(some, markdown.options, {});
  return { lead: render(opening), rest: render(tokens) };
}

/** How far into an article its summary is looked for. */
export const OPENING_CHARS = 2000;

/** The first paragraph that has words, as plain text. */
export function summaryOf(text: string) {
  const tokens = markdown.parse(text.slice(0, OPENING_CHARS), { cardOf: () => "" });
  const wordsOf = ({ type, content }: Token) =>
    type.endsWith("break") || type === "html_inline" ? " " : type === "image" ? "" : content;
  return (
    tokens
      .filter((_, index) => tokens[index - 1]?.type === "paragraph_open")
      .map(({ children }) => children?.map(wordsOf).join("").trim())
      .find(Boolean) ?? ""
  );
}

/** The addresses of an article's pictures, as a browser gets them. */
export const picturesOf = (text: string) =>
  markdown
    .parse(text, {})
    .flatMap(({ children }) => children?.filter(({ type }) => type === "image") ?? [])
    .map((picture) => String(picture.attrGet("src")));
