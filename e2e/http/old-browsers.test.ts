import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const ASSETS = join(import.meta.dirname, "../../build/client/assets");
const built = (ending) =>
  readdirSync(ASSETS)
    .filter((name) => name.endsWith(ending))
    .map((name) => readFileSync(join(ASSETS, name), "utf8"))
    .join("\n");

test("the build has nothing that iOS 15.4 would ignore or stop at", () => {
  const css = built(".css");
  expect(css).toMatch(/@media ?\(min-width:460px\)/);
  expect(css).toMatch(/max-height:459\.98px/);
  // Ranges in media queries, nesting, and the line-height unit.
  expect(css.match(/@media[^{]*[<>]|&|\dlh\b/g)).toBeNull();
  // Lookbehind in a literal, static blocks, and methods that came later.
  expect(
    built(".js").match(/\/\(\?<[=!]|\bstatic ?\{|\.toSorted\(|\.toReversed\(|AbortSignal\.(timeout|any)\(/g),
  ).toBeNull();
});
