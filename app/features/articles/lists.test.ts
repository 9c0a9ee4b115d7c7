import { expect, test } from "vitest";
import { enterInList } from "./lists";

/** "|" is the cursor, and two of them are a selection. */
function afterEnter(typed: string) {
  const text = typed.replaceAll("|", "");
  const start = typed.indexOf("|");
  const edit = enterInList(text, start, Math.max(start, typed.lastIndexOf("|") - 1));
  return edit && `${text.slice(0, edit.from)}${edit.before}|${edit.after}${text.slice(edit.to)}`;
}

test.each([
  ["- a|", "- a\n- |"],
  ["* a|b\nSon", "* a\n* |b\nSon"],
  ["- a|bc|d", "- a\n- |d"],
  ["- a\n  - b|", "- a\n  - b\n  - |"],
  ["1) a|", "1) a\n2) |"],
  ["1. a\n   1. b\n2. c|", "1. a\n   1. b\n2. c\n3. |"],
  ["1. a|z\n   - b\n\n2. c\n3. d\n\nSon\n4. e", "1. a\n2. |z\n   - b\n\n3. c\n4. d\n\nSon\n4. e"],
  ["1. a\n   1. b|\n2. c", "1. a\n   1. b\n   2. |\n2. c"],
  ["- a\n- |", "- a\n\n|"],
  ["1. a\n2. | \nSon", "1. a\n\n|\nSon"],
  ["- |", "|"],
  ["1. a\n   - b\n   - |\n2. c", "1. a\n   - b\n2. |\n3. c"],
])("Enter makes %j into %j", (typed, expected) => expect(afterEnter(typed)).toBe(expected));

test.each(["Söz|", "3. makarada çıkar|", "2027. yıl|", "-5 derece|", "**kalın**|", "|- a", "- a\n|"])(
  "Enter is left to the browser in %j",
  (typed) => expect(afterEnter(typed)).toBeUndefined(),
);
