import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { Freshness, invalidate, invalidateAll, cached } from "./cache.server";

test("a value that is late has the earlier one stand in, and invalidates the answers made meanwhile", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const loads = [];
  const get = cached("visibleGames", () => new Promise((resolve) => loads.push(resolve)), {
    allowStale: true,
  });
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

test("a value is loaded again when its source is another, its time is up or everything is invalidated", async () => {
  let day = 1;
  let isCurrent = true;
  let loads = 0;
  const get = cached(
    () => day,
    (source) => `day ${source}, load ${++loads}`,
    { isCurrent: () => isCurrent },
  );
  expect(await Promise.all([get(), get()])).toEqual(["day 1, load 1", "day 1, load 1"]);
  invalidate(["site", "responses"]);
  expect(await get()).toBe("day 1, load 1");
  day = 2;
  expect(await get()).toBe("day 2, load 2");
  invalidateAll();
  expect(await get()).toBe("day 2, load 3");
  isCurrent = false;
  expect(await get()).toBe("day 2, load 4");
});

const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ kind: fc.constant("read"), isDerived: fc.boolean() }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constantFrom("change", "changeUnnamed", "changeOther") }) },
  { weight: 3, arbitrary: fc.record({ kind: fc.constant("finish"), index: fc.nat() }) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant("fail"), index: fc.nat() }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constant("wait"), ms: fc.constantFrom(1, 60, 100) }) },
);

test("no answer is older than an acknowledged change, except while an allowed reload is overdue", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let staleAnswers = 0;

  async function holdsRule(allowStale, steps) {
    // The model is a number that each change raises. A load reads it at its start, and ends when a step says so.
    let stored = 0;
    let loadsStarted = 0;
    const loads = [];
    const load = (value) =>
      new Promise((resolve, reject) => {
        loadsStarted++;
        loads.push({ startedAt: Date.now(), finish: () => resolve({ value }), fail: () => reject("failed") });
      });
    const get = cached("games", () => load(stored), { allowStale });
    const getDerived = cached(get, ({ value }) => load(value), { allowStale });
    const isOverdue = () => loads.some(({ startedAt }) => Date.now() - startedAt >= 100);
    const reads = [];

    function read(isDerived) {
      const one = { atLeast: stored, response: new Freshness(), sawOverdue: false };
      reads.push(one);
      (isDerived ? getDerived : get)().then(
        ({ value }) => (one.value = value),
        (error) => (one.error = error),
      );
    }
    async function settle(ms = 0) {
      const waiting = reads.filter(({ value, error }) => value === undefined && !error);
      await vi.advanceTimersByTimeAsync(ms);
      for (const one of waiting) one.sawOverdue ||= isOverdue();
    }
    async function finishLoads() {
      await settle();
      while (loads.length > 0) {
        loads.shift().finish();
        await settle();
      }
    }

    for (const { kind, isDerived, index, ms } of steps) {
      if (kind === "read") read(isDerived);
      if (kind === "change" || kind === "changeUnnamed") stored++;
      if (kind === "change") invalidate(["games"]);
      if (kind === "changeUnnamed") invalidateAll();
      if (kind === "changeOther") invalidate(["ads"]);
      if (kind === "finish" || kind === "fail") loads.splice(index % loads.length, 1)[0]?.[kind]();
      await settle(ms);
    }
    await finishLoads();

    for (const { value, error, atLeast, sawOverdue, response } of reads) {
      if (error || value >= atLeast) continue;
      staleAnswers++;
      expect({ isAnswered: value !== undefined, allowStale, sawOverdue }).toEqual({
        isAnswered: true,
        allowStale: true,
        sawOverdue: true,
      });
      expect(response.holdsFor(["responses"])).toBe(false);
    }

    // At rest it gives what is stored, and then loads nothing for a change to something else.
    read(true);
    await finishLoads();
    const loadsAtRest = loadsStarted;
    invalidate(["ads"]);
    read(true);
    read(false);
    await finishLoads();
    expect(reads.slice(-3).map(({ value }) => value)).toEqual([stored, stored, stored]);
    expect(loadsStarted).toBe(loadsAtRest);
  }

  const steps = fc.array(step, { minLength: 20, maxLength: 50 });
  await fc.assert(fc.asyncProperty(fc.boolean(), steps, holdsRule), { seed: 1, numRuns: 200 });
  expect(staleAnswers).toBeGreaterThan(20);
});
