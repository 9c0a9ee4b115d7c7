// Compares each moved text with the page that WordPress itself served. It shares no code with the import.
import assert from "node:assert/strict";
import { DomUtils, parseDocument } from "htmlparser2";

const INLINE = /^(a|b|i|em|strong|span|del|ins|s)$/;

function textOf(node) {
  if (node.type === "text") return node.data;
  // Not scripts, styles or comments.
  if (node.type !== "tag") return "";
  const text = node.children.map(textOf).join("");
  return INLINE.test(node.name) ? text : ` ${text} `;
}

/** Without punctuation, which WordPress makes typographic. */
const wordsIn = (elements) => elements.flatMap((element) => textOf(element).match(/[\p{L}\d]+/gu) ?? []);
const withClass = (html, name) =>
  DomUtils.findAll(({ attribs }) => name.test(attribs.class ?? ""), parseDocument(html).children);

/** The words of each public post whose text moves, from all of its pages. */
export async function servedTexts({ posts }) {
  const served = [];
  for (const { becomes, addresses, isHidden } of posts) {
    const isTaken = served.some((other) => other.becomes === becomes);
    if (isHidden || isTaken || !/^\/(game|yazi)\//.test(becomes)) continue;
    // A renamed post has moved.
    const { url } = await fetch(addresses[0]);
    const pages = [];
    // After a post's last page, WordPress redirects, answers 404 or repeats a page.
    for (let address = url; ; address = `${url}${pages.length + 1}/`) {
      const response = await fetch(address, { redirect: "manual" });
      const words = wordsIn(withClass(await response.text(), /\bentry-content\b/)).join(" ");
      if (response.status !== 200 || pages.includes(words)) break;
      pages.push(words);
    }
    served.push({ becomes, words: pages.join(" ") });
  }
  return served;
}

export async function checkServed(makara, served) {
  for (const { becomes, words } of served) {
    const { text } = await makara.call("GET", becomes);
    const moved = wordsIn(withClass(text, /^_article_/)).join(" ");
    // The link that stands for a video's frame has words of ours.
    assert.equal(`${becomes}: ${moved.replace(" Videoyu izle", "")}`, `${becomes}: ${words}`);
  }
}
