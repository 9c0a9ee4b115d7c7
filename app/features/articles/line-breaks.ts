// Gives typed HTML its line breaks, as WordPress's wpautop does for the classic editor.

const BLOCK =
  /^<\/?(p|div|h[1-6r]|[ou]l|li|d[ldt]|table|t[rdh]|thead|tbody|tfoot|caption|col|colgroup|blockquote|fig\w+|section|article|aside|header|footer|hgroup|nav|menu|form|fieldset|legend|details|summary|pre|address|style)[\s/>]/i;

/** A comment, an element whose newlines are its own, or a tag. */
const MARKUP =
  /(<!--.*?(?:-->|$)|<(?:pre|script|style|svg|math|textarea)[\s>].*?(?:<\/(?:pre|script|style|svg|math|textarea)>|$)|<[a-z/!](?:[^<>=]|="[^"<]*"|=(?!"[^"<]*"))*>)/is;

/** The block editor's HTML is finished, apart from that of these two blocks. */
const BLOCK_EDGE = /^<!--\s+(\/?)wp:(?!freeform|shortcode)/;
const NEW_PARAGRAPH = /^<!--\s*(\/?wp:|nextpage)/;

/** A newline is a line break, and an empty line ends a paragraph. What the block editor wrote stays as it is. */
export function withLineBreaks(html: string) {
  const parts = html.replace(/\r\n?/g, "\n").split(MARKUP);
  let depth = 0;
  return parts
    .map((part, index) => {
      if (index % 2 === 1) {
        const wasOutside = depth === 0;
        const edge = BLOCK_EDGE.exec(part);
        if (edge && !part.endsWith("/-->")) depth = Math.max(0, depth + (edge[1] ? -1 : 1));
        return (wasOutside || depth === 0) && NEW_PARAGRAPH.test(part) ? `${part}<p></p>` : part;
      }
      if (depth > 0) return part;
      const [before = "<p>", after = "<p>"] = [parts[index - 1], parts[index + 1]];
      let text = BLOCK.test(before) || NEW_PARAGRAPH.test(before) ? part.trimStart() : part;
      if (BLOCK.test(after) || NEW_PARAGRAPH.test(after)) text = text.trimEnd();
      if (/^<br\b/i.test(before)) text = text.replace(/^[ \t]*\n/, "");
      return text.replaceAll("\n", "<br>");
    })
    .join("");
}
