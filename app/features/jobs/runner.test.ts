import { expect, test } from "vitest";
import { jobEnded, jobProgress, startJob, stopJob } from "./runner.server";

const plan = {
  kind: "restore",
  subject: "Yedek",
  steps: ["İndir", "Aç", "Koy"],
  describeFailure: (error, wasCancelled) => (wasCancelled ? "Vazgeçildi" : error.message),
};

test("a job of steps shows the step that it is at, and a percentage only where that step has one", async () => {
  const seen = [];
  async function work(onStep) {
    await Promise.resolve();
    for (const [step, percent] of [["İndir", 40], ["Aç"], ["Koy"]]) {
      onStep(step, percent);
      seen.push(jobProgress());
    }
  }
  await startJob({ ...plan, work });
  await jobEnded();
  expect(seen.map(({ subject, done, total, percent }) => [subject, done, total, percent])).toEqual([
    ["Yedek", 0, 3, 40],
    ["Yedek", 1, 3, undefined],
    ["Yedek", 2, 3, undefined],
  ]);
  expect(jobProgress()).toMatchObject({ state: "finished", done: 3 });
});

test("one that fails in its last step, or is cancelled, isn't finished and says why", async () => {
  async function fail(onStep) {
    onStep("Koy");
    throw new Error("Disk dolu");
  }
  await startJob({ ...plan, work: fail });
  await jobEnded();
  expect(jobProgress()).toMatchObject({ state: "stopped", warning: "Disk dolu" });

  const hang = (_, signal) => new Promise((_, reject) => signal.addEventListener("abort", reject));
  await startJob({ ...plan, work: hang });
  await stopJob({ atOnce: true });
  expect(jobProgress()).toMatchObject({ state: "stopped", warning: "Vazgeçildi" });
});
