import Sqlite from "better-sqlite3";
import { Kysely } from "kysely";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { createDialect } from "./dialect";
import type { Tables } from "./tables";

/** The process's one connection. Read through it; change things with `write`. */
export let db: Kysely<Tables>;
export let sqlite: Sqlite.Database;

export function openDatabase(path: string) {
  mkdirSync(dirname(path), { recursive: true });
  sqlite = new Sqlite(path);
  sqlite.pragma("journal_mode = WAL");
  // An acknowledged write survives a power cut, not only a crash.
  sqlite.pragma("synchronous = FULL");
  sqlite.pragma("cache_size = -8000");
  db = new Kysely<Tables>({ dialect: createDialect(sqlite) });
}

/** SQLite waits for a lock by blocking the whole process. Once visitors are served, `write` waits instead. */
export function stopBlockingOnLocks() {
  sqlite.pragma("busy_timeout = 0");
}

/** Changes whenever another process commits. */
export const foreignWriteMark = () => sqlite.pragma("data_version", { simple: true });

export function closeDatabase() {
  sqlite.close();
}
