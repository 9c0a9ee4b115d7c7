import { expect, onTestFinished, test, vi } from "vitest";
import { Freshness, orEarlier, outdate, remembered } from "./freshness.server";

test("a value that is late has the earlier one stand in, and outdates the answers made meanwhile", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const loads = [];
  const get = orEarlier(remembered("shelf", () => new Promise((resolve) => loads.push(resolve))));
  const after = async (ms, value) => {
    const result = get();
    await vi.advanceTimersByTimeAsync(ms);
    if (value) loads.at(-1)(value);
    return result;
  };

  expect(await after(500, "first")).toBe("first");
  outdate(["shelf"]);
  expect(await after(99, "prompt")).toBe("prompt");

  outdate(["shelf"]);
  expect(await after(100)).toBe("prompt");
  outdate(["shelf"]);
  const answer = new Freshness();
  expect([await get(), loads.length]).toEqual(["prompt", 3]);
  loads.at(-1)("late");
  await vi.advanceTimersByTimeAsync(0);
  expect(answer.holdsFor(["answers"])).toBe(false);
  expect(await after(0, "latest")).toBe("latest");
});
