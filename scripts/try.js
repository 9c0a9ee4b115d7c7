// Runs the checks that take too long or need too much for `npm test`, one after another, and ends with a table.
// npm run try [-- NAME [WORD...]]...  The words after a name go to that check.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { ensureBuilt, ensureInstalled, root } from "./checkout.js";
import { readChecks, resultOf, tableOf } from "./try-results.js";

const CHECKS = {
  engines: {},
  "full-disk": { needsRoot: true },
  wordpress: { takesWords: true },
  bucket: {},
  kills: { takesWords: true },
  memory: { needsRoot: true, takesWords: true, file: "bench/memory.js" },
  installs: { takesWords: true },
  installer: { needsRoot: true, takesWords: true },
};

/** A check that hangs must not keep the others from running. */
const LIMIT_MS = 30 * 60_000;

async function runCheck({ name, words, needsRoot, file = `e2e/try/${name}.js` }) {
  if (needsRoot && process.getuid?.() !== 0) return { result: "NOT TRIED", why: "It needs root." };
  const child = spawn(process.execPath, [file, ...words], {
    cwd: root,
    stdio: ["ignore", "pipe", "pipe"],
    timeout: LIMIT_MS,
  });
  const lines = [];
  for (const stream of ["stdout", "stderr"]) {
    child[stream].pipe(process[stream]);
    createInterface(child[stream]).on("line", (line) => lines.push(line));
  }
  const closed = once(child, "close");
  const [code, signal] = await once(child, "exit");
  // A server that a failed check left behind may hold the output open.
  await Promise.race([closed, sleep(2000, null, { ref: false })]);
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  return resultOf(code ?? signal, lines);
}

const { checks, problem } = readChecks(process.argv.slice(2), CHECKS);
if (problem) {
  console.error(problem);
  process.exit(2);
}
ensureInstalled();
ensureBuilt();

const rows = [];
for (const check of checks) {
  const [name, began] = [[check.name, ...check.words].join(" "), performance.now()];
  console.log(`\n== ${name}`);
  rows.push({ name, ...(await runCheck(check)), seconds: (performance.now() - began) / 1000 });
}
console.log(`\n${tableOf(rows)}`);
process.exitCode = Number(rows.some(({ result }) => result !== "passed"));
