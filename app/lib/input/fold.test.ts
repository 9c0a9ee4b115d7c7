import fc from "fast-check";
import { expect, test } from "vitest";
import { fold, slugify } from "./fold";

test.each([
  ["Işık", "isik"],
  ["WILD", "wild"],
  [" Big  Bass ", "BIG BASS"],
  ["WİLD", "wıld"],
  ["  Big   Bass\u00a0Splash ", "big bass splash"],
  ["Joker’s Jewels™", "joker's jewels"],
  ["Zeus – Hades", "zeus - hades"],
  ["S\u0327eker", "ŞEKER"],
])("%s is the same as %s", (a, b) => expect(fold(a)).toBe(fold(b)));

test("different words stay different", () => expect(fold("Şeker 2")).not.toBe(fold("Şeker")));

test.each([
  ["Şeker Çılgınlığı", "seker-cilginligi"],
  ["Big Bass - Hold & Spinner", "big-bass-hold-spinner"],
  ["Pizza! Pizza? Pizza!", "pizza-pizza-pizza"],
])("the slug of %s is %s", (title, slug) => expect(slugify(title)).toBe(slug));

test("neither Turkish nor English casing changes what a title folds to", () => {
  const title = fc.string({ unit: fc.constantFrom(..."abcçgğhıiIİoösşuüÇĞÖŞÜâî 1'-") });
  const property = fc.property(title, fc.constantFrom("tr", "en"), (text, locale) => {
    expect(fold(text.toLocaleUpperCase(locale))).toBe(fold(text));
    expect(fold(text.toLocaleLowerCase(locale))).toBe(fold(text));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("any text gives a slug that is safe as a file's name", () => {
  const property = fc.property(fc.string({ unit: "binary" }), (text) =>
    /^([a-z0-9]+(-[a-z0-9]+)*)?$/.test(slugify(text)),
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
