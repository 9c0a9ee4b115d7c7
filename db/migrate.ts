import { Migrator, type Migration } from "kysely";
import { basename } from "node:path";
import { currentStore } from "./store";

const files = import.meta.glob<Migration>("./migrations/[0-9][0-9][0-9]-*.ts", { eager: true });

/** By the file's name, in the order in which they run. A released migration never changes. */
export const MIGRATIONS: Record<string, Migration> = Object.fromEntries(
  Object.entries(files).map(([path, migration]) => [basename(path, ".ts"), migration]),
);

const migratorOf = (migrations: typeof MIGRATIONS) =>
  new Migrator({ db: currentStore().connection, provider: { getMigrations: async () => migrations } });

/** Applies all pending migrations in one transaction, or none of them. */
export async function migrate(migrations = MIGRATIONS) {
  const { error } = await migratorOf(migrations).migrateToLatest();
  if (error) throw error;
}

/** For a copy that is only read. Applies the migrations one by one, and returns the error of the first that fails. */
export async function migrateAsFarAsPossible(): Promise<unknown> {
  const { error, results = [] } = await migratorOf(MIGRATIONS).migrateUp();
  return error || results.length === 0 ? error : migrateAsFarAsPossible();
}
