// Runs Makara under a cap of 512 MB, and sends it what takes the most memory. Setting the cap takes root, on Linux.
// npm run try -- memory TEXT runs only the cases whose names match.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmdirSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { startStandIns } from "../e2e/support/stand-ins.js";
import { cannotRun } from "../scripts/system-tools.js";
import { startBusySite } from "./site.js";
import { startVisitor } from "./load.js";
import { ANONYMOUS_CASES } from "./anonymous.js";
import { OPERATOR_CASES } from "./operator.js";

const CAP_BYTES = 512 * 1024 * 1024;
const NO_CAP = "This system doesn't let it cap a process's memory.";
const MAX_WAIT_MS = 500;
const GROUPS = [
  { cases: ANONYMOUS_CASES, maxMegabytes: 200, maxWaitMs: Infinity },
  { cases: OPERATOR_CASES, maxMegabytes: 350, maxWaitMs: MAX_WAIT_MS },
];

/** A command that runs its arguments, and the processes that they start, under the cap. */
function makeCap() {
  const own = /memory:(.*)/.exec(readFileSync("/proc/self/cgroup", "utf8"))?.[1];
  if (!own)
    return {
      launcher: [
        "systemd-run",
        "--scope",
        "--quiet",
        "-p",
        `MemoryMax=${CAP_BYTES}`,
        "-p",
        "MemorySwapMax=0",
        "-p",
        "OOMPolicy=continue",
      ],
      remove() {},
    };
  // The first version of control groups has a tree for memory alone.
  const group = `/sys/fs/cgroup/memory${own}/makara-${process.pid}`;
  try {
    mkdirSync(group);
  } catch {
    cannotRun(NO_CAP);
  }
  writeFileSync(`${group}/memory.limit_in_bytes`, String(CAP_BYTES));
  return {
    launcher: ["sh", "-c", `echo $$ > '${group}/cgroup.procs' && exec "$@"`, "sh"],
    remove: () => rmdirSync(group),
  };
}

const wanted = new RegExp(process.argv.slice(2).join(" "), "i");
assert.ok(
  GROUPS.some(({ cases }) => Object.keys(cases).some((name) => wanted.test(name))),
  `No case matches "${wanted.source}".`,
);
const standIns = await startStandIns();
const cap = makeCap();
if (spawnSync(cap.launcher[0], [...cap.launcher.slice(1), "true"]).status !== 0) cannotRun(NO_CAP);
try {
  for (const { cases, maxMegabytes, maxWaitMs } of GROUPS) {
    for (const [name, work] of Object.entries(cases).filter(([name]) => wanted.test(name))) {
      const site = await startBusySite(work.scale ?? 1, standIns, cap.launcher, work);
      try {
        while (!site.output.stderr.includes("daily backup")) await sleep(50);
        const stopVisitor = startVisitor(site);
        const outcome = await work.run(site).catch((error) => ({ error }));
        const { medianMs, longestMs, failures } = await stopVisitor();
        const peak = site.child.signalCode ? Infinity : Math.round(site.memory("VmHWM"));
        const holds = !outcome.error && peak < maxMegabytes && longestMs < maxWaitMs && failures === 0;
        if (!holds) process.exitCode = 1;
        console.log(`${holds ? "holds" : "FAILS"}  ${name}: ${outcome.error ?? outcome}`);
        console.log(
          `       ${peak} MB of ${maxMegabytes}; a visitor waited ${medianMs} ms, at most ${longestMs}; ${failures} failed`,
        );
      } finally {
        await site.stop();
      }
    }
  }
} finally {
  cap.remove();
  standIns.stop();
}
