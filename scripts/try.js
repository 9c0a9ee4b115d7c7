// Runs the checks that take too long or need too much for `npm test`, and ends with a table.
// npm run try [-- NAME [WORD...]]...  The words after a name go to that check.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { ensureBuilt, ensureInstalled, root } from "./checkout.js";
import { readChecks, resultOf, tableOf } from "./try-results.js";

/** The first two lanes run side by side. The memory check times a visitor's waits, so it has the machine to itself. */
const CHECKS = {
  engines: { lane: "site" },
  "full-disk": { lane: "site", needsRoot: true },
  wordpress: { lane: "site", takesWords: true },
  bucket: { lane: "site" },
  kills: { lane: "site", takesWords: true },
  installs: { lane: "install", takesWords: true },
  installer: { lane: "install", needsRoot: true, takesWords: true },
  memory: { lane: "alone", needsRoot: true, takesWords: true, file: "bench/memory.js" },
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
  for (const stream of [child.stdout, child.stderr])
    createInterface(stream).on("line", (line) => {
      lines.push(line);
      console.log(`${name}: ${line}`);
    });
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
async function runInTurn(lane) {
  for (const check of checks.filter((check) => check.lane === lane)) {
    const [name, began] = [[check.name, ...check.words].join(" "), performance.now()];
    console.log(`${check.name}: starting`);
    const ending = await runCheck(check);
    rows[checks.indexOf(check)] = { name, ...ending, seconds: (performance.now() - began) / 1000 };
  }
}
await Promise.all([runInTurn("site"), runInTurn("install")]);
await runInTurn("alone");
console.log(`\n${tableOf(rows)}`);
process.exitCode = Number(rows.some(({ result }) => result !== "passed"));
