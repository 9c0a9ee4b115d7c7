// npm run bench:restore [-- --pictures 500,5000 --bin OTHER_CHECKOUT/bin/makara.js]
// Restores a site from its panel while visitors read and play, and prints how long they waited.
import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { ensureBuilt, ensureInstalled } from "../scripts/checkout.js";

ensureInstalled();
ensureBuilt();
const { restoreInPanel } = await import("../e2e/support/bucket.js");
const { BIN, runMakara, startMakara } = await import("../e2e/support/makara.js");
const { openDashboard } = await import("../e2e/support/panel.js");

const { values: options } = parseArgs({
  options: { pictures: { type: "string", default: "500,5000" }, bin: { type: "string", default: BIN } },
});
const command = [process.execPath, resolve(process.env.INIT_CWD ?? "", options.bin)];
const PICTURE_BYTES = 10_000;

/** A visitor asks again until served, so a refusal counts as waiting. */
function startVisitors(site, count, picture) {
  const seen = { longestMs: 0, refused: 0 };
  let isOver = false;
  const requests = [
    ["GET", "/"],
    ["GET", `/uploads/${picture}`],
    ["POST", "/tally?game=sweet-bonanza"],
  ];
  const visits = Array.from({ length: count }, async () => {
    while (!isOver)
      for (const [method, path] of requests) {
        const began = performance.now();
        for (; (await site.call(method, path)).status >= 300; await sleep(10)) seen.refused++;
        seen.longestMs = Math.max(seen.longestMs, performance.now() - began);
      }
  });
  return async () => {
    isOver = true;
    await Promise.all(visits);
    return seen;
  };
}

for (const pictures of options.pictures.split(",").map(Number)) {
  const site = await startMakara({ command, env: { COUNT_LIMIT: "0" } });
  try {
    const names = Array.from({ length: pictures }, () => `${randomBytes(8).toString("hex")}.webp`);
    for (const name of names) writeFileSync(join(site.folder, "uploads", name), randomBytes(PICTURE_BYTES));
    mkdirSync(join(site.folder, "db/backups"), { recursive: true });
    await runMakara(["backup", "db/backups/a.tar.gz"], { folder: site.folder, command });
    for (const visitors of [1, 32]) {
      const panel = await openDashboard(site);
      const stopVisitors = startVisitors(site, visitors, names[0]);
      const began = performance.now();
      const words = await restoreInPanel(panel, "a.tar.gz");
      if (!words.includes("Yedek geri yüklendi")) throw new Error(words);
      while (site.output.stderr.split("job ended").length <= (visitors === 1 ? 1 : 2)) await sleep(50);
      const seconds = (performance.now() - began) / 1000;
      const { longestMs, refused } = await stopVisitors();
      const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${site.child.pid}/status`, "utf8"))[1] / 1024;
      console.log(
        `${pictures} pictures, ${visitors} at once: the restore took ${seconds.toFixed(1)} s; ` +
          `longest wait ${Math.round(longestMs)} ms; ${refused} refused; peak ${Math.round(peak)} MB`,
      );
    }
  } finally {
    await site.stop();
  }
}
