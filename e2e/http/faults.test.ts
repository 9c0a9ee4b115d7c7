import Sqlite from "better-sqlite3";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { DATABASE, scratchFolders } from "../support/folders.js";
import { BIN, runMakara, startMakara } from "../support/makara.js";
import { prepareForOutage, untilShared } from "../support/outage.js";

const scratch = scratchFolders();

// A limit on the size of files stands in for a full disk, since mounting a small one takes privileges.
const WITH_NO_ROOM = ["prlimit", "--fsize=0:", process.execPath, BIN];
const limitFiles = ({ child }, size) => execFileSync("prlimit", [`--pid=${child.pid}`, `--fsize=${size}:`]);
const NO_ROOM = /diskine yazılamadı/;

async function start(options) {
  const makara = await startMakara(options);
  onTestFinished(() => makara.stop());
  return makara;
}

test("a locked database keeps no visitor out, and writing resumes by itself", async () => {
  const makara = await start();
  const outage = await prepareForOutage(makara);
  const locker = new Sqlite(join(makara.folder, DATABASE));
  locker.exec("begin exclusive");
  await outage.checkDuring(makara, /başka bir program kilitlediği/);
  locker.close();
  await outage.checkAfter(makara);
});

test("nor does a disk without room, even when the server starts on it", async () => {
  const folder = scratch();
  const running = await start({ folder });
  const outage = await prepareForOutage(running);
  limitFiles(running, 0);
  await outage.checkDuring(running, NO_ROOM);
  await expect.poll(() => running.output.stderr).toContain("Tıklama kaydedilemedi");
  limitFiles(running, "unlimited");
  await outage.checkAfter(running);
  await running.stop();

  const backup = await runMakara(["backup", "a.tar.gz"], { folder, command: WITH_NO_ROOM });
  expect([backup.code, backup.stderr]).toEqual([1, expect.stringMatching(/^makara: .*free space.*\n$/)]);
  expect(readdirSync(folder)).toEqual(["db", "uploads"]);

  const restarted = await start({ folder, command: WITH_NO_ROOM });
  await outage.checkDuring(restarted, NO_ROOM);
  limitFiles(restarted, "unlimited");
  untilShared(restarted);
  await outage.checkAfter(restarted);
});
