import Sqlite from "better-sqlite3";
import { existsSync } from "node:fs";
import { connect } from "./connection";
import { MIGRATIONS } from "./migrate";

export type Condition =
  { is: "new" | "current" | "newer" | "damaged" | "foreign" } | { is: "older"; nextMigration: string };

function conditionOf(database: Sqlite.Database, known: string[]): Condition {
  const column = (query: string) => database.prepare<[], string>(query).pluck().all();
  // A small cache, since the check reads every page once and the memory wouldn't be given back.
  database.pragma("cache_size = -500");
  if (column("pragma quick_check(1)")[0] !== "ok") return { is: "damaged" };

  const tables = column("select name from sqlite_schema where type = 'table'");
  // A first start that was cut short leaves only the migrator's own tables.
  if (tables.every((name) => name.startsWith("kysely_"))) return { is: "new" };
  const applied = tables.includes("kysely_migration") ? column("select name from kysely_migration") : [];
  if (!applied.some((name) => known.includes(name))) return { is: "foreign" };
  if (applied.some((name) => !known.includes(name))) return { is: "newer" };
  const nextMigration = known.find((name) => !applied.includes(name));
  return nextMigration ? { is: "older", nextMigration } : { is: "current" };
}

/** Whether this release can use a database file. It only reads the file. */
export function examine(path: string, migrations = MIGRATIONS): Condition {
  if (!existsSync(path)) return { is: "new" };
  let database: Sqlite.Database | undefined;
  try {
    database = connect(path, { readonly: true });
    return conditionOf(database, Object.keys(migrations));
  } catch (error) {
    const code = error instanceof Sqlite.SqliteError ? error.code : "";
    if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) return { is: "damaged" };
    throw error;
  } finally {
    database?.close();
  }
}
