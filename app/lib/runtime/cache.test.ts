import { expect, onTestFinished, test, vi } from "vitest";
import { Freshness, orEarlier, invalidate, cached } from "./cache.server";

test("a value that is late has the earlier one stand in, and invalidates the answers made meanwhile", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const loads = [];
  const get = orEarlier(cached("visibleGames", () => new Promise((resolve) => loads.push(resolve))));
  const after = async (ms, value) => {
    const result = get();
    await vi.advanceTimersByTimeAsync(ms);
    if (value) loads.at(-1)(value);
    return result;
  };

  expect(await after(500, "first")).toBe("first");
  invalidate(["visibleGames"]);
  expect(await after(99, "prompt")).toBe("prompt");

  invalidate(["visibleGames"]);
  expect(await after(100)).toBe("prompt");
  invalidate(["visibleGames"]);
  const answer = new Freshness();
  expect([await get(), loads.length]).toEqual(["prompt", 3]);
  loads.at(-1)("late");
  await vi.advanceTimersByTimeAsync(0);
  expect(answer.holdsFor(["responses"])).toBe(false);
  expect(await after(0, "latest")).toBe("latest");
});
