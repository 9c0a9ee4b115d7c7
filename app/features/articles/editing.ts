// What the editor's buttons and a paste do to the text. The library's edits can be undone, as typing can.
import { getFieldSelection, insertTextIntoField } from "text-field-edit";
import { destinationOf } from "./from-html";

type Box = HTMLTextAreaElement;

/** Chrome types an edit that can be undone line by line, which takes it seconds for a whole article. */
const MAX_UNDONE_LINES = 150;

/** Replaces the selection, and leaves the cursor that many characters before the new text's end. */
function put(box: Box, text: string, back = 0) {
  box.focus();
  if (text.split("\n").length <= MAX_UNDONE_LINES) insertTextIntoField(box, text);
  else {
    box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  box.setSelectionRange(box.selectionEnd - back, box.selectionEnd - back);
}

/** A double tap selects the space after a word too, and a mark beside a space is none. */
function trimSelection(box: Box) {
  const selected = getFieldSelection(box);
  const start = box.selectionEnd - selected.trimStart().length;
  box.setSelectionRange(start, start + selected.trim().length);
  return selected.trim();
}

const LINE_MARK = /^(#+|[-*•]|\d+\.) +/;

/** Starts each selected line with its mark or, if they all have one of that kind, takes it away. */
export function markLines(box: Box, kind: RegExp, markOf: (place: number) => string) {
  const { value, selectionStart, selectionEnd } = box;
  const last = selectionStart + getFieldSelection(box).trimEnd().length;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  box.setSelectionRange(start, `${value}\n`.indexOf("\n", Math.min(last, selectionEnd)));
  const lines = getFieldSelection(box).split(/\n\s*/);
  const isMarked = lines.every((line) => kind.test(line));
  // "3. makarada" keeps its number, unless the lines are a numbered list.
  const bare = (line: string) =>
    /^\d/.test(line) && !lines.every((one, place) => one.startsWith(`${place + 1}. `))
      ? line
      : line.replace(LINE_MARK, "");
  put(
    box,
    lines.map((line, place) => (isMarked ? line.replace(kind, "") : markOf(place) + bare(line))).join("\n"),
  );
}

export function toggleBold(box: Box) {
  const selected = trimSelection(box);
  const { value, selectionStart: start, selectionEnd: end } = box;
  if (value.slice(0, start).endsWith("**") && value.startsWith("**", end)) {
    box.setSelectionRange(start - 2, end + 2);
    put(box, selected);
  } else if (/^\*\*.*\*\*$/s.test(selected)) put(box, selected.replaceAll("**", ""));
  else if (selected) put(box, selected.replace(/^((?:#+|-|\d+\.) )?(.+?) *$/gm, "$1**$2**"));
  else put(box, "****", 2);
}

/** People type "ornek.com", or the address of an e-mail. */
const withScheme = (typed: string) =>
  /^([a-z]+:|[/#])/i.test(typed) ? typed : /^[^/]+@/.test(typed) ? `mailto:${typed}` : `https://${typed}`;

export function addLink(box: Box) {
  const selected = trimSelection(box);
  const typed = prompt("Bağlantının adresi (https://… ya da /game/sweet-bonanza)")?.trim();
  if (typed) put(box, `[${selected || typed}](${destinationOf(withScheme(typed))})`);
}

/** Puts it in with an empty line on each side. */
export function putBlock(box: Box, markdown: string) {
  const [before, after] = [box.value.slice(0, box.selectionStart), box.value.slice(box.selectionEnd)];
  const opening = !before || before.endsWith("\n\n") ? "" : before.endsWith("\n") ? "\n" : "\n\n";
  const closing = after.startsWith("\n\n") ? "" : after.startsWith("\n") ? "\n" : "\n\n";
  put(box, opening + markdown + closing);
}

/** A few words stay in their sentence. */
export const putPasted = (box: Box, markdown: string) =>
  /\n|^(#+|-) /.test(markdown) ? putBlock(box, markdown) : put(box, markdown);
