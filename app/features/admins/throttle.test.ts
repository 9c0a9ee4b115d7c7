import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { throttled } from "./throttle.server";

const QUARTER_MS = 15 * 60_000;

test("an address gets ten failures in any 15 minutes, those in flight included", async () => {
  vi.useFakeTimers({ now: Date.parse("2026-03-09T09:00:00Z"), toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const checks = {
    wrong: async () => false,
    right: async () => true,
    broken: () => Promise.reject(new Error("busy")),
    inFlight: () => new Promise(() => {}),
  };
  const attempt = fc.record({
    waitMs: fc.constantFrom(0, 0, 0, 1, 1000, 60_000, 5 * 60_000),
    kind: fc.constantFrom("wrong", "wrong", "wrong", "right", "broken", "inFlight"),
  });
  let runs = 0;
  let refusals = 0;
  const property = fc.asyncProperty(fc.array(attempt, { minLength: 40, maxLength: 60 }), async (attempts) => {
    const address = `192.0.2.${++runs}`;
    let failures = [];
    for (const { waitMs, kind } of attempts) {
      vi.setSystemTime(Date.now() + waitMs);
      failures = failures.filter((at) => Date.now() - at < QUARTER_MS);
      const check = vi.fn(checks[kind]);
      const result = throttled("address", address, check).catch((error) => error);
      if (failures.length === 10) {
        refusals++;
        const retryAfterS = Math.ceil((failures[0] + QUARTER_MS - Date.now()) / 1000);
        expect(await result).toMatchObject({ status: 429, retryAfterS });
        expect(check).not.toHaveBeenCalled();
        continue;
      }
      expect(check).toHaveBeenCalledOnce();
      if (kind !== "inFlight") await result;
      if (kind === "wrong" || kind === "inFlight") failures.push(Date.now());
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
  expect(refusals).toBeGreaterThan(100);
});
