import Sqlite from "better-sqlite3";
import { Kysely } from "kysely";
import { statfsSync } from "node:fs";
import { dirname } from "node:path";
import { createDialect } from "./dialect";
import type { Tables } from "./tables";

/** Either `db` or a transaction's writer. */
type Reader = Pick<Kysely<Tables>, "selectFrom" | "fn" | "getExecutor">;

/** The process's one connection, for `write` and the migrations. Everything else reads through `db`. */
export let connection: Kysely<Tables>;
export let db: Reader;
export let sqlite: Sqlite.Database;

const ROOM_TO_SHARE_BYTES = 1024 * 1024;
let isUnshared = false;
let openings = 0;

/**
 * Connections share a database through a small file beside it. On a disk too full to make that file, this
 * one keeps the database to itself, which takes no room, so that the site can still start.
 */
export function connect(path: string, options?: Sqlite.Options) {
  const shared = new Sqlite(path, options);
  try {
    shared.pragma("schema_version");
    return shared;
  } catch (error) {
    shared.close();
    if (!(error instanceof Sqlite.SqliteError && error.code.startsWith("SQLITE_IOERR_SHM"))) throw error;
  }
  const unshared = new Sqlite(path);
  unshared.pragma("locking_mode = EXCLUSIVE");
  return unshared;
}

export function openDatabase(path: string) {
  sqlite = connect(path);
  openings++;
  isUnshared = sqlite.pragma("main.locking_mode", { simple: true }) === "exclusive";
  // A commit writes each page that it touches whole, and counts touch a few bytes in many. This only affects a new file.
  sqlite.pragma("page_size = 1024");
  // A new file would switch to WAL through a journal on disk, which a crash could leave for `examine` to trip on.
  if (sqlite.pragma("page_count", { simple: true }) === 0) sqlite.pragma("journal_mode = MEMORY");
  sqlite.pragma("journal_mode = WAL");
  // An acknowledged write survives a power cut, not only a crash.
  sqlite.pragma("synchronous = FULL");
  // A past day's visitors must not linger in the file's free pages.
  sqlite.pragma("secure_delete = ON");
  sqlite.pragma("cache_size = -6000");
  sqlite.pragma("wal_autocheckpoint = 4000");
  // The log grows while a backup reads, and would otherwise stay that large.
  sqlite.pragma("journal_size_limit = 8000000");
  db = connection = new Kysely<Tables>({ dialect: createDialect(sqlite) });
}

/** SQLite waits for a lock by blocking the whole process. Once visitors are served, `write` waits instead. */
export function stopBlockingOnLocks() {
  sqlite.pragma("busy_timeout = 0");
}

/** After a start on a full disk, lets commands and backups in again as soon as there is room. */
export function shareAgainIfPossible() {
  if (!isUnshared || sqlite.inTransaction) return;
  const { bavail, bsize } = statfsSync(dirname(sqlite.name));
  if (bavail * bsize < ROOM_TO_SHARE_BYTES) return;
  closeDatabase();
  openDatabase(sqlite.name);
  stopBlockingOnLocks();
}

/** SQLite's log keeps the old copies of pages, deleted rows included, until it is written over. */
export async function emptyWriteLog() {
  sqlite.pragma("wal_checkpoint(TRUNCATE)");
}

/** Changes whenever another process commits, or the database is opened anew. */
export const foreignWriteMark = () => `${openings} ${sqlite.pragma("data_version", { simple: true })}`;

export function closeDatabase() {
  sqlite.close();
}
