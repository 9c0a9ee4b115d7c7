// Kills a busy server again and again, and looks each time for what it had acknowledged.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { randomInt } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BIN, newFolder, startMakara } from "./makara.js";
import { createWorkload, WORKLOAD_SETTINGS } from "./workload.js";

const CATALOGUE_SIZE = 668;
const LONGEST_EXTRA_LIFE_MS = 300;

/** Kills the server at some point of its start, which includes recovering from the last kill. */
async function killWhileStarting(folder, withinMs) {
  const env = { PORT: "0", ...WORKLOAD_SETTINGS };
  const child = spawn(process.execPath, [BIN, "serve"], { cwd: folder, env, stdio: "ignore" });
  const ended = once(child, "close");
  await sleep(withinMs * (0.6 + 0.4 * Math.random()));
  child.kill("SIGKILL");
  await ended;
}

/** Returns the problems that it found, and how much was written. */
export async function crashRepeatedly(rounds, onRound = () => {}) {
  const folder = newFolder();
  const start = () => startMakara({ folder, env: { ...WORKLOAD_SETTINGS, STARTER_GAMES: "0" } });
  let makara = await start();
  const problems = [];
  const totals = { bulkAdded: 0, killsDuringBulkAdd: 0, killsWhileStarting: 0 };
  const countBulkAdded = () => makara.sql("select count(*) - 1 as games from games")[0].games;
  try {
    const workload = await createWorkload(makara);
    const headers = { Cookie: await makara.signIn(), "Content-Type": "application/x-www-form-urlencoded" };
    let startMs = 0;

    for (let round = 1; round <= rounds; round++) {
      // Leaves the bulk add the whole catalogue to add.
      makara.sql("delete from games where seq > 1");
      const load = workload.start(makara);
      await load.untilEachKindIsDone();
      await makara.call("POST", "/admin/dashboard/games/bulk-add", "", headers);
      await sleep(randomInt(LONGEST_EXTRA_LIFE_MS));
      const listed = (await makara.call("GET", "/api/games")).body.data.length - 1;
      await sleep(randomInt(10));
      await Promise.all([makara.stop("SIGKILL"), load.stop({ isKilled: true })]);
      // The next start then takes a daily backup under the load.
      rmSync(join(folder, "db/backups"), { recursive: true, force: true });
      if (round % 5 === 2) {
        await killWhileStarting(folder, startMs);
        totals.killsWhileStarting++;
      }

      const startedAt = performance.now();
      makara = await start();
      startMs = Math.round(performance.now() - startedAt);
      const found = await workload.problemsIn(join(folder, "db/makara.sqlite"), join(folder, "uploads"));
      const stored = countBulkAdded();
      if (stored < listed) found.push("the bulk add's games");
      problems.push(...found.map((problem) => `round ${round}: ${problem}`));
      totals.bulkAdded += stored;
      if (stored > 0 && stored < CATALOGUE_SIZE) totals.killsDuringBulkAdd++;
      onRound(round);
    }
    return { problems, ...workload.acknowledged, ...totals };
  } finally {
    await makara.stop();
    rmSync(folder, { recursive: true });
  }
}
