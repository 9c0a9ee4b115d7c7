import { expect, test } from "vitest";
import { checkRange, completeRange, daysOf, shortcutsOf } from "./range";

const shortcuts = (today) =>
  Object.fromEntries(shortcutsOf(today).map(({ label, from, to }) => [label, `${from} ${to}`]));

test("the shortcuts know leap years and New Year", () => {
  expect(shortcuts("2028-03-01")).toEqual({
    Bugün: "2028-03-01 2028-03-01",
    Dün: "2028-02-29 2028-02-29",
    "Son 7 Gün": "2028-02-24 2028-03-01",
    "Son 30 Gün": "2028-02-01 2028-03-01",
    "Bu Ay": "2028-03-01 2028-03-01",
    "Geçen Ay": "2028-02-01 2028-02-29",
    "Son 1 Yıl": "2027-03-03 2028-03-01",
  });
  expect(shortcuts("2027-01-31")["Geçen Ay"]).toBe("2026-12-01 2026-12-31");
});

test("a missing end is today, and a missing start makes 30 days", () => {
  expect(completeRange({}, "2026-03-30")).toEqual({ from: "2026-03-01", to: "2026-03-30" });
  expect(completeRange({ from: "2026-01-05" }, "2026-03-30")).toEqual({
    from: "2026-01-05",
    to: "2026-03-30",
  });
  expect(completeRange({ to: "2026-01-30" }, "2026-03-30")).toEqual({ from: "2026-01-01", to: "2026-01-30" });
});

test("two years with a leap day are the longest range", () => {
  const longest = { from: "2027-01-01", to: "2028-12-31" };
  expect(() => checkRange(longest)).not.toThrow();
  expect(new Set(daysOf(longest)).size).toBe(731);
  expect(() => checkRange({ ...longest, to: "2029-01-01" })).toThrow("en fazla 731 gün");
});
