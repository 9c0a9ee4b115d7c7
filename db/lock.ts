// SQLite's locks on empty side files: they need no disk space, and end with the process however that ends.
import Sqlite from "better-sqlite3";
import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { storageFault } from "./write";

const MAX_LINKS = 40;

const held = new Map<string, Sqlite.Database>();

/** SQLite follows a link, and keeps its side files beside the real file. In the middle of a restore, that file is missing. */
export function realPathOf(path: string) {
  if (existsSync(path)) return realpathSync(path);
  let target = path;
  for (
    let hops = 0;
    hops < MAX_LINKS && lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink();
    hops++
  )
    target = resolve(realpathSync(dirname(target)), readlinkSync(target));
  return target;
}

/** Returns whether the lock was taken. */
function lock(databasePath: string, suffix: string, statement: string) {
  const path = realPathOf(databasePath) + suffix;
  if (held.has(path)) return true;
  const file = new Sqlite(path, { timeout: 0 });
  try {
    file.exec(`pragma journal_mode = MEMORY; ${statement}`);
  } catch (error) {
    file.close();
    if (storageFault(error) === "locked") return false;
    throw error;
  }
  held.set(path, file);
  return true;
}

/** One process at a time holds this lock: a server, an upgrade or a restore. */
export const claimDatabase = (path: string) => lock(path, ".lock", "begin exclusive");

/** Any number of commands can hold this lock, but none while a restore holds `keepCommandsOut`. */
export const shareDatabase = (path: string) => lock(path, ".use", "begin; select 1 from sqlite_schema");

export const keepCommandsOut = (path: string) => lock(path, ".use", "begin exclusive");

/** Releases the lock of `shareDatabase` or `keepCommandsOut`. */
export function stopSharing(databasePath: string) {
  const path = `${realPathOf(databasePath)}.use`;
  held.get(path)?.close();
  held.delete(path);
}
