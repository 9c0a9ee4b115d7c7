import fc from "fast-check";
import { expect, test } from "vitest";
import { contrastOf, DEFAULT_ACCENT, mix, shadesOf } from "./colors";

test("contrast is WCAG's", () => {
  expect(contrastOf("#000000", "#ffffff")).toBeCloseTo(21);
  expect(contrastOf("#ffffff", "#767676")).toBeCloseTo(4.54, 2);
});

test("any accent can be read on every surface of both themes, and under a button's text", () => {
  const colors = fc.nat(0xffffff).map((number) => `#${number.toString(16).padStart(6, "0")}`);
  fc.assert(
    fc.property(colors, (color) => {
      const shades = shadesOf(color);
      const [onDark, onLight] = [shades["--brand-on-dark"], shades["--brand-on-light"]];
      for (const surface of ["#0e0b1f", "#28214d", "#241500", mix("#1b1636", onDark, 0.15)])
        expect(contrastOf(onDark, surface)).toBeGreaterThanOrEqual(4.5);
      for (const surface of ["#ffffff", "#efeef5", shades["--brand-on-light-soft"]])
        expect(contrastOf(onLight, surface)).toBeGreaterThanOrEqual(4.5);
    }),
    { seed: 16, numRuns: 500, examples: [["#000000"], ["#ffffff"], ["#0000ff"]] },
  );
});

test("a colour that can be read stays as it is", () => {
  expect(shadesOf(DEFAULT_ACCENT)["--brand-on-dark"]).toBe(DEFAULT_ACCENT);
});
