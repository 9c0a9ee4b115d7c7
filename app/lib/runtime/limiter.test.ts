import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Limiter } from "./limiter.server";

const START = Date.parse("2026-03-09T09:00:00Z");
beforeEach(() => vi.useFakeTimers({ now: START, toFake: ["Date"] }));
afterEach(() => vi.useRealTimers());

test("a key gets its limit in each period, which begins with its first use", () => {
  const step = fc.record({
    waitMs: fc.constantFrom(0, 0, 1, 499, 500, 1000),
    key: fc.constantFrom("a", "b"),
    amount: fc.integer({ min: 1, max: 3 }),
    isReset: fc.constantFrom(false, false, false, true),
  });
  const property = fc.property(fc.array(step, { minLength: 30, maxLength: 60 }), (steps) => {
    const limiter = new Limiter({ periodMs: 1000, maxKeys: 2 });
    const periods = {};
    for (const { waitMs, key, amount, isReset } of steps) {
      vi.setSystemTime(Date.now() + waitMs);
      if (isReset) limiter.reset(key);
      if (isReset || !(periods[key]?.endsAt > Date.now()))
        periods[key] = { endsAt: Date.now() + 1000, used: 0 };
      const period = periods[key];
      period.used += amount;
      expect(limiter.take(key, 4, amount)).toBe(period.used <= 4);
      expect([limiter.used(key), limiter.msLeft(key)]).toEqual([period.used, period.endsAt - Date.now()]);
    }
  });
  fc.assert(property, { seed: 1 });
});

test("a period that began before the clock was set back is over", () => {
  const limiter = new Limiter({ periodMs: 1000, maxKeys: 2 });
  limiter.take("a", 1);
  vi.setSystemTime(START - 60_000);
  expect([limiter.take("a", 1), limiter.take("a", 1), limiter.msLeft("a")]).toEqual([true, false, 1000]);
});

test("when it is full, it drops the key that was used longest ago", () => {
  const limiter = new Limiter({ periodMs: 1000, maxKeys: 2 });
  for (const key of ["a", "b", "a", "c"]) limiter.take(key, 1);
  expect(["a", "b", "c"].map((key) => limiter.used(key))).toEqual([2, 0, 1]);
});
