// What Enter does in a list.

const ITEM = /^([ \t]*)(?:([-*•])|(\d{1,3})([.)]))[ \t]+/;

const indentOf = (line: string) => line.length - line.trimStart().length;

function itemOf(line = "") {
  const [opening, indent = "", bullet, digits, sign] = ITEM.exec(line) ?? [];
  if (!opening) return undefined;
  const number = bullet ? undefined : Number(digits);
  const next = `${indent}${number === undefined ? bullet : `${number + 1}${sign}`} `;
  return { opening, indent: indent.length, number, next };
}
type Item = NonNullable<ReturnType<typeof itemOf>>;

/** The nearest of the lines above that is an item, and is indented by no more than this. */
const itemAbove = (above: string[], indent: number) =>
  above
    .map(itemOf)
    .filter((item) => item && item.indent <= indent)
    .pop();

/** Turkish writes "third" as "3.", so a number is an item's only if it is 1, or follows the one before it. */
const isInList = ({ number, indent }: Item, above: string[]) =>
  number === undefined || number === 1 || itemAbove(above, indent)?.number === number - 1;

/** The lines below, as far as the last item whose number has to make room for one after `item`. */
function renumbered(below: string[], item: Item) {
  const lines = [...below];
  let count = 0;
  let last = item.number ?? NaN;
  for (const [index, line] of below.entries()) {
    if (!line.trim() || indentOf(line) > item.indent) continue;
    if (indentOf(line) < item.indent || itemOf(line)?.number !== ++last) break;
    lines[index] = line.replace(/\d+/, String(last + 1));
    count = index + 1;
  }
  return lines.slice(0, count);
}

/**
 * The edit that Enter makes with this selection, or nothing outside a list. The text from `from` to `to` is replaced
 * with `before` and `after`, and the cursor goes between the two.
 */
export function enterInList(text: string, start: number, end: number) {
  const above = text.slice(0, start).split("\n");
  const left = above.pop() ?? "";
  const [right = "", ...below] = text.slice(end).split("\n");
  const item = itemOf(left);
  if (!item || !isInList(item, above)) return undefined;

  /** Puts the item that follows `previous` in the place of the text from `from` on. */
  function addItem(previous: Item, from: number, lineBreak: string) {
    const moved = renumbered(below, previous);
    const withRest = (lines: string[]) => (moved.length > 0 ? [right, ...lines].join("\n") : "");
    const to = end + withRest(below.slice(0, moved.length)).length;
    return { from, to, before: lineBreak + previous.next, after: withRest(moved) };
  }
  if (left !== item.opening || right.trim()) return addItem(item, start, "\n");

  const from = start - left.length;
  const parent = itemAbove(above, item.indent - 1);
  if (parent) return addItem(parent, from, "");
  // An empty line keeps what is typed next out of the list.
  return { from, to: end + right.length, before: above.pop()?.trim() ? "\n" : "", after: "" };
}
