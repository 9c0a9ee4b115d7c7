// Runs Makara on a small disk of its own, and fills it. Mounting that disk takes root, on Linux.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ensureBuilt, ensureInstalled } from "./checkout.js";

ensureInstalled();
ensureBuilt();
const { newFolder, runMakara, startMakara } = await import("../e2e/support/makara.js");
const { prepareForOutage, untilShared } = await import("../e2e/support/outage.js");

const DISK_BYTES = 8 * 1024 * 1024;
const DISK_FULL = /diski dolu/;
const folder = newFolder();
const filler = join(folder, "filler");
const fill = () =>
  assert.throws(() => writeFileSync(filler, Buffer.alloc(DISK_BYTES, 1), { flag: "a" }), /ENOSPC/);

execFileSync("mount", ["-t", "tmpfs", "-o", `size=${DISK_BYTES}`, "makara-test", folder]);
let makara;
try {
  makara = await startMakara({ folder });
  const outage = await prepareForOutage(makara);
  async function checkAndMakeRoom(situation) {
    await outage.checkDuring(makara, DISK_FULL);
    rmSync(filler);
    untilShared(makara);
    await outage.checkAfter(makara);
    console.log(`${situation}: visitors served, operator told, recovered`);
  }

  fill();
  assert.match(
    (await runMakara(["backup", "a.tar.gz"], { folder })).stderr,
    /^makara: The disk is full.*\n$/,
  );
  await checkAndMakeRoom("Fills while running");

  for (const signal of ["SIGTERM", "SIGKILL"]) {
    await makara.stop(signal);
    rmSync(join(folder, "db/backups"), { recursive: true, force: true });
    fill();
    makara = await startMakara({ folder });
    // The start's chores end with the daily backup, and may have freed some room.
    while (!makara.output.stderr.includes("daily backup")) await sleep(20);
    fill();
    await checkAndMakeRoom(`Full at the start after ${signal}`);
  }
} finally {
  await makara?.stop();
  execFileSync("umount", [folder]);
  rmSync(folder, { recursive: true });
}
