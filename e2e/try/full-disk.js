// Runs Makara on a small disk of its own, and fills it. Mounting that disk takes root, on Linux.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cannotRun } from "../../scripts/system-tools.js";
import { newFolder, runMakara, startMakara } from "../support/makara.js";
import { prepareForOutage, untilShared } from "../support/outage.js";
import { restoreInPanel } from "../support/bucket.js";
import { openDashboard } from "../support/panel.js";
import { backUp, uploadBackup } from "../support/restores.js";

const DISK_BYTES = 8 * 1024 * 1024;
const DISK_FULL = /diski dolu/;
const folder = newFolder();
const filler = join(folder, "filler");
const fill = () =>
  assert.throws(() => writeFileSync(filler, Buffer.alloc(DISK_BYTES, 1), { flag: "a" }), /ENOSPC/);

if (
  spawnSync("mount", ["-t", "tmpfs", "-o", `size=${DISK_BYTES}`, "makara-test", folder], { stdio: "inherit" })
    .status !== 0
) {
  rmSync(folder, { recursive: true });
  cannotRun("This system doesn't let it mount a tmpfs.");
}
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

  // Dailies of 1 MB each, on a disk with no room for another backup beside what the site keeps.
  await makara.stop();
  const backups = join(folder, "db/backups");
  rmSync(backups, { recursive: true });
  mkdirSync(backups);
  const old = [1, 2, 3, 4].map((day) => `daily-2020-01-0${day}.tar.gz`);
  for (const name of old) writeFileSync(join(backups, name), Buffer.alloc(DISK_BYTES / 8));
  fill();
  truncateSync(filler, statSync(filler).size - DISK_BYTES / 16);
  makara = await startMakara({ folder });
  while (!makara.output.stderr.includes("daily backup")) await sleep(20);
  assert.match(makara.output.stderr, /daily backup taken/);
  assert.ok(!readdirSync(backups).includes(old[0]) && readdirSync(backups).includes(old[3]));
  assert.equal((await makara.call("GET", "/healthz/full")).status, 200);
  console.log("Nearly full: old backups made room for today's, and counting works");

  // A backup that unpacks to far more than the disk has.
  const other = await startMakara();
  for (let number = 0; number < 20; number++)
    writeFileSync(join(other.folder, `uploads/${number}.webp`), Buffer.alloc(DISK_BYTES / 8));
  const bytes = await backUp(other, "large.tar.gz").finally(other.stop);
  rmSync(filler);
  for (const name of readdirSync(backups)) rmSync(join(backups, name));
  writeFileSync(join(backups, "large.tar.gz"), bytes);
  const panel = await openDashboard(makara);
  assert.match((await uploadBackup(panel, bytes)).words, /En az 1\d MB yer açın/);
  assert.match(await restoreInPanel(panel, "large.tar.gz"), /En az 1\d MB yer açın.*hiçbir şey değişmedi/);
  await backUp(makara, "small.tar.gz");
  assert.match(await restoreInPanel(panel, "small.tar.gz"), /Yedek geri yüklendi/);
  assert.doesNotMatch(makara.output.stderr, /could not store/);
  console.log(
    "Restores: one that doesn't fit is refused without filling the disk, and one that fits is done",
  );
} finally {
  await makara?.stop();
  execFileSync("umount", [folder]);
  rmSync(folder, { recursive: true });
}
