import Sqlite from "better-sqlite3";
import { existsSync, realpathSync } from "node:fs";
import { storageFault } from "./write";

let held: Sqlite.Database | undefined;

/**
 * Claims a database for this process, as a server or a restore must, and says whether that worked. It is
 * SQLite's lock on an empty side file: it needs no disk space, and ends with the process however that ends.
 */
export function claimDatabase(path: string) {
  const lockPath = `${existsSync(path) ? realpathSync(path) : path}.lock`;
  if (held?.name === lockPath) return true;
  const lock = new Sqlite(lockPath, { timeout: 0 });
  try {
    lock.exec("pragma journal_mode = MEMORY; begin exclusive");
  } catch (error) {
    lock.close();
    if (storageFault(error) === "locked") return false;
    throw error;
  }
  held = lock;
  return true;
}
