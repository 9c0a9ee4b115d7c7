import Sqlite from "better-sqlite3";

/** Visitors are forgotten at the day's end, and a restore must not bring an ended session back. */
const LEFT_OUT_TABLES = ["visitor_salts", "visitor_hashes", "sessions"];

/** The rows of `site_settings` that hold the keys of other services. No copy has them. */
export const SECRET_SETTINGS = ["aiKey", "telegramKey", "bucketKey"] as const;

/** Copies the database as it is at one instant. Other processes go on writing, but this one waits. */
export function snapshot(path: string, copyPath: string) {
  const copy = `'${copyPath.replaceAll("'", "''")}'`;
  const database = new Sqlite(path, { fileMustExist: true });
  try {
    database.exec(`
      pragma cache_size = -500;
      vacuum into ${copy};
      attach ${copy} as copy;
      pragma copy.journal_mode = MEMORY;
      pragma copy.secure_delete = ON;
      delete from copy.site_settings where name in ('${SECRET_SETTINGS.join("', '")}');
      ${LEFT_OUT_TABLES.map((table) => `delete from copy.${table};`).join(" ")}`);
  } finally {
    database.close();
  }
}
