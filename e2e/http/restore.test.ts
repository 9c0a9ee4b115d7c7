import Sqlite from "better-sqlite3";
import { hash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { create } from "tar";
import { beforeAll, expect, test } from "vitest";
import {
  contentsOf,
  DATABASE,
  put,
  rowsIn,
  scratchFolders,
  unpack,
  withDatabase,
} from "../support/folders.js";
import { runMakara, startMakara } from "../support/makara.js";
import { uploadPicture } from "../support/workload.js";

const scratch = scratchFolders();
let site, backup, picturesThen, whileRunning;

// A site that was backed up, changed, and then killed, so that its latest writes are only in SQLite's log.
beforeAll(async () => {
  site = scratch();
  backup = join(scratch(), "backup.tar.gz");
  const makara = await startMakara({ folder: site, env: { STARTER_GAMES: "0" } });
  await makara.addGame({ title: "Önce" });
  await uploadPicture(makara);
  put(site, "uploads/images/kapak.webp", "before");
  put(site, "uploads/notes.txt", "not Makara's");
  picturesThen = contentsOf(join(site, "uploads"));
  await runMakara(["backup", backup], { folder: site });

  await makara.addGame({ title: "Sonra" });
  await uploadPicture(makara);
  put(site, "uploads/images/kapak.webp", "after");
  whileRunning = await runMakara(["restore", backup], { folder: site });
  await makara.stop("SIGKILL");
});

function copyOfSite() {
  const folder = scratch();
  cpSync(site, folder, { recursive: true });
  return folder;
}
const titlesIn = (folder) =>
  rowsIn(join(folder, DATABASE), "select title from games order by seq").map(({ title }) => title);
const keptPath = ({ stdout }) => /is kept in (.*)\n/.exec(stdout)[1];

test("it refuses while the server runs", () => {
  expect(whileRunning.code).toBe(1);
  expect(whileRunning.stderr).toMatch(/^makara: Makara is already running .* Stop it first\.\n$/);
});

test("it brings back the database and the pictures, and can be undone", async () => {
  const folder = copyOfSite();
  const result = await runMakara(["restore", backup], { folder });
  expect(titlesIn(folder)).toEqual(["Önce"]);
  expect(contentsOf(join(folder, "uploads"))).toEqual(picturesThen);

  await runMakara(["restore", keptPath(result)], { folder });
  expect(titlesIn(folder)).toEqual(["Önce", "Sonra"]);
  expect(contentsOf(join(folder, "uploads"))).toEqual(contentsOf(join(site, "uploads")));
});

test("it takes a backup that a browser has unzipped", async () => {
  const folder = copyOfSite();
  put(folder, "backup.tar", gunzipSync(readFileSync(backup)));
  expect((await runMakara(["restore", "backup.tar"], { folder })).stderr).toBe("");
  expect(titlesIn(folder)).toEqual(["Önce"]);
});

test("it and another command never run together", async () => {
  const folder = copyOfSite();
  put(folder, "games.csv", "title\nWolf Gold");
  const beside = async (statement, args) => {
    const other = new Sqlite(join(folder, `${DATABASE}.use`)).exec(
      `pragma journal_mode = MEMORY; ${statement}`,
    );
    return runMakara(args, { folder }).finally(() => other.close());
  };
  const [restoring, using] = ["begin exclusive", "begin; select 1 from sqlite_schema"];
  for (const args of [["import", "games.csv"], ["reset-password"], ["backup", "a.tar.gz"]])
    expect(await beside(restoring, args)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("being restored"),
    });
  expect((await beside(using, ["restore", backup])).stderr).toContain("Another makara command is using");
  expect((await beside(using, ["import", "games.csv"])).code).toBe(0);
  expect(titlesIn(folder)).toEqual(["Önce", "Sonra", "Wolf Gold"]);
});

test("it replaces a damaged database, and keeps that as it was", async () => {
  const folder = copyOfSite();
  rmSync(join(folder, `${DATABASE}-wal`));
  put(folder, DATABASE, "what is left of a database");
  const kept = keptPath(await runMakara(["restore", backup], { folder }));
  expect(titlesIn(folder)).toEqual(["Önce"]);
  expect(readFileSync(join(kept, "makara.sqlite"), "utf8")).toBe("what is left of a database");
  expect(readFileSync(join(kept, "uploads/images/kapak.webp"), "utf8")).toBe("after");
});

test("the next start finishes a restore that was cut short", async () => {
  const folder = copyOfSite();
  renameSync(unpack(backup, scratch()), join(folder, `${DATABASE}.restoring`));
  rmSync(join(folder, "uploads/images/kapak.webp"));
  const makara = await startMakara({ folder });
  const { body } = await makara.call("GET", "/api/games");
  await makara.stop();
  expect(body.data.map(({ title }) => title)).toEqual(["Önce"]);
  expect(contentsOf(join(folder, "uploads"))).toEqual(picturesThen);
  expect(readdirSync(join(folder, "db"))).not.toContain("makara.sqlite.restoring");
});

test("a restore that was cut short between its renames is finished although the database is behind a link", async () => {
  const folder = copyOfSite();
  const real = join(scratch(), "site.sqlite");
  const waiting = ".replaced-2027-01-01T00-00-00-000Z";
  renameSync(unpack(backup, scratch()), `${real}.restoring`);
  mkdirSync(join(`${real}.restoring`, waiting));
  for (const suffix of ["", "-wal", "-shm"])
    renameSync(join(folder, DATABASE + suffix), join(`${real}.restoring`, waiting, `makara.sqlite${suffix}`));
  symlinkSync(real, join(folder, DATABASE));
  symlinkSync("kapak.webp", join(folder, "uploads/images/bağlı.webp"));

  await (await startMakara({ folder })).stop();
  expect(titlesIn(folder)).toEqual(["Önce"]);
  await runMakara(["restore", backup], { folder });
  const replaced = unpack(join(folder, `db/backups/${waiting.slice(1)}.tar.gz`), scratch());
  expect(rowsIn(join(replaced, "makara.sqlite"), "select title from games")).toHaveLength(2);
  expect(readFileSync(join(replaced, "uploads/images/bağlı.webp"), "utf8")).toBe("after");
});

/** The backup, packed again after `change` has had its files and its manifest. */
function repacked(change) {
  const folder = unpack(backup, scratch());
  const manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
  change(folder, manifest);
  manifest.sha256["makara.sqlite"] = hash("sha256", readFileSync(join(folder, "makara.sqlite")));
  put(folder, "manifest.json", JSON.stringify(manifest));
  return create({ cwd: folder, gzip: true, sync: true }, readdirSync(folder)).read();
}
const fromTheFuture = (folder) =>
  withDatabase(join(folder, "makara.sqlite"), (db) =>
    db.exec("insert into kysely_migration values ('999', '')"),
  );

test.each([
  ["that is cut short", () => readFileSync(backup).subarray(0, -4), "cut short"],
  [
    "with one changed byte",
    () => readFileSync(backup).map((byte, at) => (at === 900 ? ~byte : byte)),
    "damaged",
  ],
  ["that is no archive", () => "title,cover", "not a .tar.gz"],
  [
    "of something else",
    () => create({ cwd: site, gzip: true, sync: true }, ["uploads"]).read(),
    "not a backup",
  ],
  ["with a changed picture", () => repacked((at) => put(at, "uploads/images/kapak.webp", "x")), "checksum"],
  [
    "with a missing picture",
    () => repacked((at) => rmSync(join(at, "uploads/images/kapak.webp"))),
    "missing",
  ],
  ["of a newer format", () => repacked((_, manifest) => manifest.format++), "newer release"],
  ["of a newer database", () => repacked(fromTheFuture), "newer release"],
  [
    "of a damaged database",
    () => repacked((at) => put(at, "makara.sqlite", "rubbish")),
    "database is damaged",
  ],
])("a file %s changes nothing", async (_, bytes, reason) => {
  const folder = copyOfSite();
  put(folder, "bad.tar.gz", bytes());
  const before = contentsOf(folder);
  const { code, stderr } = await runMakara(["restore", "bad.tar.gz"], { folder });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^makara: Can't restore .*\n$/)]);
  expect(stderr).toContain(reason);
  expect(contentsOf(folder)).toEqual(before);
});
