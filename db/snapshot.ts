import Sqlite from "better-sqlite3";
import { ERASE_UNMOVED_KEYS } from "./migrations/018-services";
import type { Tables } from "./tables";

/** No backup has the rows of these tables. */
const LEFT_OUT_TABLES: (keyof Tables)[] = [
  // Visitors are erased at the day's end.
  "visitor_salts",
  "visitor_hashes",
  // A restore must not bring back a session that has ended.
  "sessions",
  "service_keys",
  // Whatever is revoked after this copy is made will be in `revocations`.
  "untracked_links",
];

/** Copies the database as it is at one instant. Other processes go on writing, but this one waits. */
export function copyDatabase(database: Sqlite.Database, copyPath: string) {
  database.pragma("cache_size = -500");
  database.prepare("vacuum into ?").run(copyPath);
}

/** The items that aren't deleted. The database may be of any release, and lack a table or its `deleted_at`. */
export function countItems(database: Sqlite.Database) {
  function count(table: keyof Tables) {
    const columns = database.prepare("select name from pragma_table_info(?)").pluck().all(table);
    if (columns.length === 0) return 0;
    const where = columns.includes("deleted_at") ? "where deleted_at is null" : "";
    return Number(database.prepare(`select count(*) from ${table} ${where}`).pluck().get());
  }
  return { games: count("games"), pages: count("pages"), ads: count("ads") };
}

/**
 * Makes a copy for a backup, and returns its numbers of items. The database may be one that has yet to be migrated, and
 * lack some of the tables.
 */
export function snapshot(path: string, copyPath: string) {
  const database = new Sqlite(path, { fileMustExist: true });
  try {
    copyDatabase(database, copyPath);
  } finally {
    database.close();
  }

  const copy = new Sqlite(copyPath);
  try {
    copy.pragma("journal_mode = MEMORY");
    copy.pragma("secure_delete = ON");
    const tables = copy.prepare("select name from sqlite_schema").pluck().all();
    for (const table of LEFT_OUT_TABLES) if (tables.includes(table)) copy.exec(`delete from ${table}`);
    copy.exec(ERASE_UNMOVED_KEYS);
    return countItems(copy);
  } finally {
    copy.close();
  }
}
