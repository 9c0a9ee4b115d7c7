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

/** A copy for a backup. The database may be one that has yet to be migrated, and lack some of the tables. */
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
  } finally {
    copy.close();
  }
}
