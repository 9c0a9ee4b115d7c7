import { expect, test } from "vitest";
import { pageWindow } from "./Pagination";

test.each([
  [1, 1, "1"],
  [2, 4, "1 2 3 4"],
  [1, 6, "1 2 3 4 5 6"],
  [1, 94, "1 2 3 4 5 gap 94"],
  [4, 94, "1 2 3 4 5 6 gap 94"],
  [40, 94, "1 gap 38 39 40 41 42 gap 94"],
  [94, 94, "1 gap 90 91 92 93 94"],
  [200, 94, "1 gap 90 91 92 93 94"],
])("page %i of %i shows %s", (page, pageCount, expected) => {
  expect(pageWindow(page, pageCount).join(" ")).toBe(expected);
});
