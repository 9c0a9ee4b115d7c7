// Makes up HTML from the kinds of markup that programs write, and reads what a browser draws of it.
import fc from "fast-check";

const WORDS = "ışık Çarpan tur 5000 20 6 %95. 1. 2. >100x 6*5 ~5 [wild] # - | _ a&amp;b".split(" ");
const GAPS = ["", "", " ", " ", "\n", "&nbsp;", "<br>", "<!--more-->"];
const span = (style) => `<span style="${style}">…</span>`;

const INLINE = [
  ...["b", "em", "s", "del", "ins", "span"].map((tag) => `<${tag}>…</${tag}>`),
  '<a href="/a" rel="nofollow">…</a>',
  '<a href="#not">…</a>',
  '<b style="font-weight:normal">…</b>',
  '<s style="text-decoration:none">…</s>',
  '<span class="cizik">…</span>',
  '<span class="gizli">…</span>',
  // A space of no size would swallow the one after it.
  '<span style="font-size:0">…x</span>',
  "<span hidden>…</span>",
  '<span style="display:block;height:8px"></span>…',
  ...[
    "font-weight:700;font-style:italic",
    "text-decoration:underline line-through",
    "TEXT-DECORATION-LINE: line-through !important",
    "display:block",
    "display:none",
    "display:none;display:inline",
    "visibility:hidden",
    "visibility:visible",
    "white-space:pre-wrap",
    "position:absolute;width:1px;height:1px;overflow:hidden",
  ].map(span),
];
const RAISED = [
  "<sup>6</sup>",
  "<sup><b>n</b></sup>",
  '<span style="font-size:0.6em;vertical-align:super">12</span>',
];
const BLOCKS = [
  ...["p", "div", "h2", "blockquote", "pre"].map((tag) => `<${tag}>…</${tag}>`),
  "…",
  '<p role="heading" aria-level="1">…</p>',
  "<ul><li>…</li><li>…</li></ul>",
  "<dl><dt>…</dt><dd>…</dd></dl>",
  "<table><tfoot><tr><td>…<td>…</tfoot><tbody><tr><td>…<td>…</table>",
  '<div style="display:flex;gap:9px"><span>…</span><span>…</span></div>',
  '<div style="text-decoration:line-through"><p>…</p><p>…</p></div>',
  "<details><summary>…</summary>…</details>",
  '<h3><button aria-expanded="false">…</button></h3><div hidden inert>…</div>',
];
const SHEET = "<style>.cizik { text-decoration: line-through } span.gizli { display: none }</style>";

const joined = (part) => fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.flat().join(""));
const filled = (forms, content) =>
  fc
    .tuple(fc.constantFrom(...forms), fc.array(content, { minLength: 4, maxLength: 4 }))
    .map(([form, contents]) => form.replaceAll("…", () => contents.pop()));
const line = (depth) =>
  joined(
    fc.tuple(
      fc.oneof(
        { arbitrary: fc.constantFrom(...WORDS), weight: 4 },
        fc.constantFrom(...RAISED),
        ...(depth > 0 ? [{ arbitrary: filled(INLINE, line(depth - 1)), weight: 4 }] : []),
      ),
      fc.constantFrom(...GAPS),
    ),
  );

export const madeUpHtml = (count) =>
  fc.sample(joined(filled(BLOCKS, line(2))), { seed: 2027, numRuns: count }).map((html) => SHEET + html);

/**
 * Runs in a page. It goes by where each letter is drawn, and gives a space where two letters are apart.
 * A struck letter is followed by "̶", and a raised one by "↑". An article's "^6" counts as raised.
 */
export function wordsShown(sources) {
  const range = document.createRange();
  const STRUCK = "\u0336";
  return sources.map((html) => {
    document.body.innerHTML = `<div style="font: 20px/3 monospace; width: 9000px">${html}</div>`;
    for (const details of document.querySelectorAll("details")) details.open = true;
    for (const panel of document.querySelectorAll("[inert]")) panel.hidden = false;
    const letters = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode());) {
      const styles = [];
      for (let node = text.parentElement; node; node = node.parentElement)
        styles.push(getComputedStyle(node));
      if (
        styles[0].visibility === "hidden" ||
        styles.some(({ width, overflow }) => width === "1px" && overflow === "hidden")
      )
        continue;
      const marks =
        (styles.some(({ textDecorationLine }) => textDecorationLine.includes("line-through")) ? STRUCK : "") +
        (styles.some(({ verticalAlign }) => verticalAlign === "super") ? "↑" : "");
      // A table's foot is drawn last.
      const table = text.parentElement.closest("table");
      const isFoot = Boolean(text.parentElement.closest("tfoot"));
      for (const { 0: letter, index } of text.data.matchAll(/\S/g)) {
        range.setStart(text, index);
        range.setEnd(text, index + 1);
        const box = range.getBoundingClientRect();
        if (box.width > 0) letters.push({ letter: letter + marks, box, table, isFoot });
      }
    }
    letters.sort((a, b) => (a.table && a.table === b.table ? a.isFoot - b.isFoot : 0));
    const touches = (a, b) => Math.abs(b.left - a.right) < 1 && b.top < a.bottom && a.top < b.bottom;
    return letters
      .map(({ letter, box }, at) => (at === 0 || touches(letters[at - 1].box, box) ? letter : ` ${letter}`))
      .join("")
      .replace(/\^(?:\((.*?)\)|([\p{L}\d\u0336]+))/gu, (_, long, short) =>
        (long ?? short).replace(/\S\u0336?/g, "$&↑"),
      );
  });
}
