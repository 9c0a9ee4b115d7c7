import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, readlinkSync, rmSync, statSync, utimesSync, watch } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { addDays } from "~/lib/input/days";
import { put, rowsIn, scratchFolders, unpack } from "../support/folders.js";
import { runMakara, startMakara } from "../support/makara.js";
import { hurried } from "../support/hurry.js";
import { nextTaskOf } from "../support/tasks.js";
import { createWorkload, WORKLOAD_SETTINGS } from "../support/workload.js";

const scratch = scratchFolders();

async function start(options) {
  const makara = await startMakara(options);
  onTestFinished(() => makara.stop());
  return makara;
}

test("the command and the panel each give a whole, consistent backup under constant writes", async () => {
  const makara = await start({ env: WORKLOAD_SETTINGS });
  const { folder } = makara;
  put(folder, "uploads/images/şeker-çılgınlığı.webp", "a cover");
  const Cookie = await makara.signIn();
  const workload = await createWorkload(makara);
  const load = workload.start(makara);
  await load.untilEachKindIsDone();

  const promised = workload.promised();
  const backupsBefore = readdirSync(join(folder, "db/backups"));
  const [command, download] = await Promise.all([
    runMakara(["backup", "command.tar.gz"], { folder }),
    fetch(`${makara.url}/admin/backup`, { headers: { Cookie } }),
  ]);
  put(folder, "panel.tar.gz", Buffer.from(await download.arrayBuffer()));
  await load.stop();

  expect(command).toMatchObject({ code: 0, stderr: "" });
  expect(statSync(join(folder, "command.tar.gz")).mode & 0o777).toBe(0o600);
  expect(download.headers.get("Content-Disposition")).toMatch(/^attachment; filename="makara-.*\.tar\.gz"$/);
  expect(download.headers.get("Cache-Control")).toBe("no-store");
  expect(readdirSync(join(folder, "db/backups"))).toEqual(backupsBefore);
  for (const name of ["command.tar.gz", "panel.tar.gz"]) {
    const copy = unpack(join(folder, name), scratch());
    expect(await workload.problemsIn(join(copy, "makara.sqlite"), join(copy, "uploads"), promised)).toEqual(
      [],
    );
    expect(readFileSync(join(copy, "uploads/images/şeker-çılgınlığı.webp"), "utf8")).toBe("a cover");
  }
});

test("no byte of a backup tells of a visitor or a session", async () => {
  const makara = await start({ env: WORKLOAD_SETTINGS });
  await makara.signIn();
  // Enough to fill several pages of the file.
  await Promise.all(
    Array.from({ length: 500 }, (_, n) =>
      makara.call("POST", "/tally?visit", "", { "User-Agent": `node ${n}` }),
    ),
  );
  const secrets = makara.sql(`select hash as text from visitor_hashes
    union select salt from visitor_salts union select token_hash from sessions`);
  expect(secrets).toHaveLength(502);

  await runMakara(["backup", "a.tar.gz"], { folder: makara.folder });
  const copy = join(unpack(join(makara.folder, "a.tar.gz"), scratch()), "makara.sqlite");
  const bytes = readFileSync(copy);
  expect(secrets.filter(({ text }) => bytes.includes(text))).toEqual([]);
  expect(rowsIn(copy, "select visitors from site_days")).toEqual([{ visitors: 500 }]);
});

test("a download that is given up keeps no file open", async () => {
  const makara = await start();
  put(makara.folder, "uploads/images/large.webp", randomBytes(12_000_000));
  const headers = { Cookie: await makara.signIn() };
  const descriptors = `/proc/${makara.child.pid}/fd`;
  const openBackups = () =>
    readdirSync(descriptors).filter((fd) => readlinkSync(join(descriptors, fd)).includes("backup.tar.gz"));

  await fetch(`${makara.url}/admin/backup`, { method: "HEAD", headers });
  const work = watch(join(makara.folder, "db/backups"));
  const leaving = new AbortController();
  const unanswered = fetch(`${makara.url}/admin/backup`, { headers, signal: leaving.signal }).catch(() => {});
  await once(work, "change");
  work.close();
  leaving.abort();
  await unanswered;
  await (await fetch(`${makara.url}/admin/backup`, { headers })).body.cancel();
  await expect.poll(openBackups, { timeout: 10_000 }).toEqual([]);
  expect(makara.output.stderr).not.toMatch(/"error"|garbage collection/);
});

test("backup replaces no file, and makes no database in the wrong folder", async () => {
  const makara = await start();
  const backUp = async (file, folder = makara.folder) =>
    (await runMakara(["backup", file], { folder })).stderr;
  expect(await backUp("db/makara.sqlite")).toMatch(/^makara: .* exists already.*\n$/);
  expect(await backUp("nowhere/a.tar.gz")).toMatch(/^makara: There is no folder .*\n$/);
  const elsewhere = scratch();
  expect(await backUp("a.tar.gz", elsewhere)).toMatch(/^makara: There is no database at .*\n$/);
  expect(readdirSync(elsewhere)).toEqual([]);
});

test("each of Istanbul's days gets one backup, and the last seven are kept", async () => {
  const folder = scratch();
  const daily = (day) => `daily-${day}.tar.gz`;
  const days = Array.from({ length: 9 }, (_, n) => addDays("2026-03-01", n));
  for (const name of [...days.slice(0, 8).map(daily), "mine.tar.gz", ".makara-work-killed/part"])
    put(folder, `db/backups/${name}`, "older");
  utimesSync(join(folder, "db/backups/.makara-work-killed"), 0, 0);

  // A server that stays up, with its quarter of an hour passing in under a second.
  const makara = await start({ folder, now: "2026-03-08T12:00:00Z", env: hurried(1000) });
  await makara.setClock("2026-03-08T21:00:00Z");
  await expect.poll(() => makara.output.stderr, { timeout: 30_000 }).toContain("daily backup taken");
  await makara.stop();
  expect(readdirSync(join(folder, "db/backups"))).toEqual([...days.slice(2).map(daily), "mine.tar.gz"]);
  expect(readFileSync(join(folder, "db/backups", daily("2026-03-08")), "utf8")).toBe("older");
  const restored = await runMakara(["restore", join(folder, "db/backups", daily("2026-03-09"))], {
    folder: scratch(),
  });
  expect(restored.code).toBe(0);
});

test("the operator is told of a backup that fails, and the next one works", async () => {
  const folder = scratch();
  await (await startMakara({ folder })).stop();
  put(folder, "db/backups", "a file where the folder should be");
  const makara = await start({ folder });
  const headers = { Cookie: await makara.signIn() };
  await expect.poll(() => makara.output.stderr, { timeout: 30_000 }).toContain("daily backup failed");
  expect((await makara.call("GET", "/admin/dashboard", undefined, headers)).text).toContain(
    "Günlük yedek alınamadı",
  );
  expect(await makara.call("GET", "/healthz/full")).toMatchObject({
    status: 503,
    body: { data: { counting: "ok", backups: "failing" } },
  });

  const download = () => makara.call("GET", "/admin/backup", undefined, headers);
  expect((await download()).headers.get("Location")).toBe("/admin/settings/backup");
  const settings = async () => (await makara.call("GET", "/admin/settings/backup", undefined, headers)).text;
  expect(await settings()).toContain("Yedek hazırlanamadı");
  expect(await settings()).not.toContain("sayım yapılamaz");
  rmSync(join(folder, "db/backups"));
  expect((await download()).status).toBe(200);
  expect(await settings()).not.toContain("Yedek hazırlanamadı");
});

test("SIGTERM gives a backup up and leaves nothing of it, and what SIGKILL leaves goes at the next start", async () => {
  const folder = scratch();
  await (await startMakara({ folder })).stop();
  // Reading a pipe that nobody writes to never ends.
  const endless = join(folder, "uploads/endless.webp");
  execFileSync("mkfifo", [endless]);
  const left = () => readdirSync(join(folder, "db/backups"));
  for (const [signal, leftovers] of [
    ["SIGTERM", 0],
    ["SIGKILL", 1],
  ]) {
    const makara = await startMakara({ folder });
    await nextTaskOf(makara);
    await makara.stop(signal);
    expect(left()).toHaveLength(leftovers);
  }
  rmSync(endless);
  const makara = await start({ folder });
  await expect.poll(() => makara.output.stderr, { timeout: 30_000 }).toContain("daily backup taken");
  expect(left()).toEqual([expect.stringMatching(/^daily-/)]);
});
