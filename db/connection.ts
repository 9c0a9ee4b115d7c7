import Sqlite from "better-sqlite3";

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

export function connectToWrite(path: string) {
  const sqlite = connect(path);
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
  return sqlite;
}
