// Looking at, and arranging, the files that an operator has.
import Sqlite from "better-sqlite3";
import { hash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { extract } from "tar";
import { afterAll } from "vitest";
import { newFolder } from "./makara.js";

export const DATABASE = "db/makara.sqlite";

/** Returns a maker of folders that are removed after the file's tests. */
export function scratchFolders() {
  const folders = [];
  afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));
  return () => folders[folders.push(newFolder()) - 1];
}

export function put(folder, name, content) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
}

/** A checksum for each file. SQLite's empty side files and its index of the log hold no data. */
export const contentsOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .map((name) => [name, statSync(join(folder, name))])
      .filter(([name, stats]) => stats.isFile() && stats.size > 0 && !name.endsWith("-shm"))
      .map(([name]) => [name, hash("sha256", readFileSync(join(folder, name)))]),
  );

export function withDatabase(path, work) {
  const database = new Sqlite(path);
  try {
    return work(database);
  } finally {
    database.close();
  }
}

export const rowsIn = (path, query) => withDatabase(path, (database) => database.prepare(query).all());

export function unpack(file, folder) {
  extract({ file, cwd: folder, sync: true });
  return folder;
}
