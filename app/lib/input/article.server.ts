// The operator's Markdown, for a game, a category or the home page.
import MarkdownIt from "markdown-it";
import { MAX_ARTICLE_CHARS } from "../constants";
import { longText } from "./validation.server";

/** A long link that is used over and over could make megabytes of a short text. */
const MAX_HTML_CHARS = 10 * MAX_ARTICLE_CHARS;

// Raw HTML comes out as text, and the library makes no link of javascript: and its like.
const markdown = new MarkdownIt({ html: false });

markdown.core.ruler.push("fit-the-page", ({ tokens }) => {
  // The page has the only h1, and no level is skipped under it.
  const above: string[] = [];
  let tag = "";
  for (const token of tokens) {
    if (token.type === "heading_open") {
      while ((above.at(-1) ?? "") >= token.tag) above.pop();
      tag = `h${Math.min(6, above.push(token.tag) + 1)}`;
    }
    if (token.type.startsWith("heading")) token.tag = tag;
    // A wide one scrolls, which the keyboard must be able to do too.
    if (token.type === "table_open") token.attrSet("tabindex", "0");
    for (const child of token.children ?? []) if (child.type === "image") child.attrSet("loading", "lazy");
  }
});

export const articleText = (label: string) =>
  longText(label, MAX_ARTICLE_CHARS).refine(
    (text) => !text || text.length > MAX_ARTICLE_CHARS || markdown.render(text).length <= MAX_HTML_CHARS,
    `${label} sayfaya çevrilince çok büyüyor. Tablolarını ya da yinelenen uzun bağlantılarını azaltın`,
  );

export const renderArticle = (text: string) => markdown.render(text);

/** The same, with an opening paragraph apart from the rest, and as plain text too. */
export function renderWithLead(text: string) {
  const tokens = markdown.parse(text, {});
  const parts = (tokens[0]?.type === "paragraph_open" && tokens[1]?.children) || [];
  const opening = tokens.splice(0, parts.length > 0 ? 3 : 0);
  const render = (some: typeof tokens) => markdown.renderer.render(some, markdown.options, {});
  return {
    summary: parts.map(({ type, content }) => (type.endsWith("break") ? " " : content)).join(""),
    lead: render(opening),
    rest: render(tokens),
  };
}
