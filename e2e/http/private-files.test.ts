import { chmodSync, chownSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { DATABASE, put, scratchFolders, withDatabase } from "../support/folders.js";
import { BIN, runMakara, startMakara } from "../support/makara.js";
import { openDashboard } from "../support/panel.js";

const scratch = scratchFolders();
const env = { STARTER_GAMES: "0" };
/** Whatever the test's own umask is. */
const command = ["sh", "-c", 'umask 0 && exec "$@"', "sh", process.execPath, BIN];

const isOpen = (path) => (statSync(path).mode & 0o077) !== 0;
const openIn = (folder, recursive = true) =>
  readdirSync(folder, { recursive }).filter((name) => isOpen(join(folder, name)));

test("other users can read nothing that the server, a command or their child processes make", async () => {
  const folder = scratch();
  const makara = await startMakara({ folder, env, command });
  onTestFinished(() => makara.stop("SIGKILL"));
  const panel = await openDashboard(makara);
  await panel.post("/games/import", { file: new File(["title\nSweet Bonanza\n"], "a.csv") });
  await runMakara(["backup", "a.tar.gz"], { folder, command });
  expect(readdirSync(join(folder, "db"))).toEqual(expect.arrayContaining(["imports", "makara.sqlite-wal"]));
  expect(openIn(folder)).toEqual([]);

  await makara.stop();
  expect((await runMakara(["restore", "a.tar.gz"], { folder, command })).code).toBe(0);
  expect(openIn(folder)).toEqual([]);
});

test("a start closes what was left open, and nothing of anyone else's in the same folder", async () => {
  const [folder, elsewhere] = [scratch(), scratch()];
  const shared = join(folder, "db");
  // A kill leaves the write-ahead log behind.
  await (await startMakara({ folder, env })).stop("SIGKILL");
  for (const name of ["makara.sqlite.sent", "backups/old.tar.gz", "imports/a", "notes.txt", "other/a"])
    put(shared, name, "");
  symlinkSync(elsewhere, join(shared, "drawings"));
  for (const name of ["", ...readdirSync(shared)]) chmodSync(join(shared, name), 0o755);

  const makara = await startMakara({ folder, env });
  onTestFinished(() => makara.stop("SIGKILL"));
  expect(openIn(shared, false)).toEqual(["drawings", "notes.txt", "other"]);
  expect(isOpen(shared)).toBe(true);
});

test("another program's database keeps its mode", async () => {
  const folder = scratch();
  const path = join(folder, DATABASE);
  mkdirSync(join(folder, "db"));
  withDatabase(path, (database) => database.exec("create table posts (title text)"));
  chmodSync(path, 0o644);
  expect((await runMakara(["serve"], { folder })).stderr).toContain("another program's");
  expect(isOpen(path)).toBe(true);
});

test.runIf(process.getuid?.() === 0)(
  "root puts no files that only it can read into another user's site",
  async () => {
    const folder = scratch();
    await (await startMakara({ folder, env })).stop();
    chownSync(join(folder, DATABASE), 1234, 1234);
    put(folder, "a.csv", "title\nWolf Gold");
    for (const name of ["import", "restore"])
      expect(await runMakara([name, "a.csv"], { folder })).toMatchObject({
        code: 1,
        stderr: expect.stringContaining(`sudo -u '#1234' makara ${name}`),
      });
  },
);
