import fc from "fast-check";
import { expect, test } from "vitest";
import { axisTop, shapesOf } from "./chart-shapes";

test("the axis holds the highest day, wastes at most half, and has whole labels", () => {
  const highests = fc.oneof(fc.nat(200), fc.nat(1e9));
  fc.assert(
    fc.property(highests, (highest) => {
      const top = axisTop(highest);
      expect(top).toBeGreaterThanOrEqual(Math.max(highest, 2));
      expect(top).toBeLessThanOrEqual(Math.max(2 * highest, 2));
      expect(top % 2).toBe(0);
    }),
    { seed: 4, numRuns: 1000 },
  );
});

test("one day is a bar, and many are a line that touches zero on an empty day", () => {
  expect(shapesOf([3], 4)).toEqual({ area: "M400 1000V250h200V1000z" });
  expect(shapesOf([0, 10, 5, 0, 0, 0, 0, 0, 0, 1], 10).line).toBe(
    "M50 1000 150 0 250 500 350 1000 450 1000 550 1000 650 1000 750 1000 850 1000 950 900",
  );
});

test("the line ends with the last finished day, and today stands apart", () => {
  expect(shapesOf([5, 5, 5, 5, 5, 5, 5, 5, 1, 0], 10, 8)).toMatchObject({
    line: "M50 500 150 500 250 500 350 500 450 500 550 500 650 500 750 500",
    running: "M820 1000V900h60V1000z",
  });
  expect(shapesOf([3], 4, 0)).toEqual({ area: "", running: "M400 1000V250h200V1000z" });
});
