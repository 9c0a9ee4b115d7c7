// What the editor's buttons, Enter and a paste do to the text. The library's edits can be undone, as typing can.
import { getFieldSelection, insertTextIntoField } from "text-field-edit";
import { destinationOf, markEachLine } from "./from-html";
import { enterInList } from "./lists";
import { withoutInvisible } from "./unseen";

// Re-exported from this client-only module, so that the server doesn't load the converter.
export { hasFormatting, markdownOf } from "./from-html";

type Box = HTMLTextAreaElement;

/** Chrome applies an undoable edit line by line, which takes seconds for a whole article. */
const MAX_UNDOABLE_LINES = 150;

function putWithoutUndo(box: Box, ...change: [string, number, number, SelectionMode]) {
  box.setRangeText(...change);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Replaces the selection. */
function put(box: Box, text: string) {
  box.focus();
  // Ends the typing that came before, which Chrome would otherwise undo together with this edit.
  box.setSelectionRange(box.selectionStart, box.selectionEnd);
  if (text.split("\n").length <= MAX_UNDOABLE_LINES) insertTextIntoField(box, text);
  else putWithoutUndo(box, text, box.selectionStart, box.selectionEnd, "end");
}

/** A double tap selects the space after a word too, and Markdown ignores a mark beside a space. */
function trimSelection(box: Box) {
  const selected = getFieldSelection(box);
  const start = box.selectionEnd - selected.trimStart().length;
  box.setSelectionRange(start, start + selected.trim().length);
  return selected.trim();
}

const LINE_MARK = /^(#+|[-*•]) +/;

/** Starts each selected line with the mark or, if they all have it, takes it away. */
export function markLines(box: Box, mark: string) {
  const { value, selectionStart } = box;
  const last = selectionStart + getFieldSelection(box).trimEnd().length;
  box.setSelectionRange(value.slice(0, selectionStart).lastIndexOf("\n") + 1, endOfLine(value, last));
  const lines = getFieldSelection(box).split(/\n\s*/);
  const isMarked = lines.every((line) => line.startsWith(mark));
  put(box, lines.map((line) => (isMarked ? "" : mark) + line.replace(LINE_MARK, "")).join("\n"));
}

/** Lets Enter continue a list, until the returned function is called. A phone's keyboard sends no key to go by. */
export function continueLists(box: Box) {
  function onBeforeInput(event: InputEvent) {
    const isEnter = /^insert(LineBreak|Paragraph)$/.test(event.inputType) || event.data === "\n";
    if (!isEnter || event.isComposing || !event.cancelable) return;
    const edit = enterInList(box.value, box.selectionStart, box.selectionEnd);
    if (!edit) return;
    event.preventDefault();
    // A browser may announce this edit's own line break too.
    stop();
    box.setSelectionRange(edit.from, edit.to);
    const { scrollHeight } = box;
    put(box, edit.before + edit.after);
    // A browser follows the cursor only after its own edits.
    box.scrollTop += box.scrollHeight - scrollHeight;
    const cursor = edit.from + edit.before.length;
    box.setSelectionRange(cursor, cursor);
    start();
  }
  const start = () => box.addEventListener("beforeinput", onBeforeInput);
  const stop = () => box.removeEventListener("beforeinput", onBeforeInput);
  start();
  return stop;
}

const endOfLine = (text: string, at: number) => `${text}\n`.indexOf("\n", at);

/** Widens the selection to the match of `pattern` that contains it, if there is one. */
function widenTo(box: Box, pattern: RegExp) {
  const found = [...box.value.matchAll(pattern)].find(
    ({ index, 0: text }) => index <= box.selectionStart && box.selectionEnd <= index + text.length,
  );
  if (found) box.setSelectionRange(found.index, found.index + found[0].length);
  return found;
}

export function toggleBold(box: Box) {
  const selected = trimSelection(box);
  const bold = widenTo(box, /\*\*(.+?)\*\*/g);
  if (bold) return put(box, bold[1] ?? "");
  const words = selected || widenTo(box, /[\p{L}\d']+/gu)?.[0] || "kalın";
  put(
    box,
    markEachLine(words.replaceAll("**", ""), (line) => `**${line}**`),
  );
}

/** People type "ornek.com", "game/wolf-gold", an e-mail address or a phone number. */
function addressOf(typed: string) {
  if (/^([a-z]+:|[/#])/i.test(typed)) return typed;
  if (/^[\d+][\d ()-]{6,}$/.test(typed)) return `tel:${typed.replace(/[ ()-]/g, "")}`;
  return (/^[^/]+@/.test(typed) ? "mailto:" : /^[^/]+\./.test(typed) ? "https://" : "/") + typed;
}

/** Inside an existing link, it changes only the address, and an empty address removes the link. */
export function addLink(box: Box) {
  const selected = trimSelection(box);
  const [, words = selected, earlier, title = ""] =
    widenTo(box, /\[([^[\]\n]+)\]\(([^()\n]*?)(\s"[^"\n]*")?\)/g) ?? [];
  const typed = prompt("Bağlantının adresi (https://… ya da /game/sweet-bonanza)", earlier)?.trim();
  if (typed === undefined || !(typed || earlier)) return;
  const link = (line: string) => (typed ? `[${line}](${destinationOf(addressOf(typed))}${title})` : line);
  // Right after a "!" it would be a picture.
  const space = !earlier && box.value[box.selectionStart - 1] === "!" ? " " : "";
  put(box, space + markEachLine(words || typed, link));
}

/** The Markdown with what it needs to have an empty line on each side. */
function asBlock({ value }: Box, markdown: string, start: number, end: number) {
  const before = value.slice(0, start);
  const after = value.slice(end);
  const opening = !before || before.endsWith("\n\n") ? "" : before.endsWith("\n") ? "\n" : "\n\n";
  return opening + markdown + (after.startsWith("\n\n") ? "" : after.startsWith("\n") ? "\n" : "\n\n");
}

/** Pastes a block on lines of its own. A few words go inline, with the spaces around them that `plain` has. */
export function putPasted(box: Box, markdown: string, plain: string) {
  const isBlock = /\n|^(#+|-|>) /.test(markdown);
  const spaced = `${plain.startsWith(" ") ? " " : ""}${markdown}${plain.endsWith(" ") ? " " : ""}`;
  put(box, isBlock ? asBlock(box, markdown, box.selectionStart, box.selectionEnd) : spaced);
}

/** Pastes plain text without its invisible characters. Text that has none is left to the browser. */
export function pastePlain(box: Box, plain: string, event: { preventDefault(): void }) {
  const visible = withoutInvisible(plain);
  if (visible === plain) return;
  event.preventDefault();
  if (visible) put(box, visible.replace(/\r\n?/g, "\n"));
}

/** Inserts between two lines near `wanted`. The operator may have typed on, so it moves no focus and replaces no text. */
export function putPicture(box: Box, markdown: string, wanted: number) {
  const near = Math.min(wanted, box.value.length);
  const at = near === 0 || box.value[near - 1] === "\n" ? near : endOfLine(box.value, near);
  const isWaiting = box.selectionStart === at && box.selectionEnd === at;
  putWithoutUndo(box, asBlock(box, markdown, at, at), at, at, isWaiting ? "end" : "preserve");
}
