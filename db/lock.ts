// SQLite's locks on empty side files: they need no disk space, and end with the process however that ends.
import Sqlite from "better-sqlite3";
import { existsSync, realpathSync } from "node:fs";
import { storageFault } from "./write";

const held = new Map<string, Sqlite.Database>();

/** SQLite follows a link, and keeps its side files beside the real file. */
export const realPathOf = (path: string) => (existsSync(path) ? realpathSync(path) : path);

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
