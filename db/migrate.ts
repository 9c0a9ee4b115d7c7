import { Migrator, type Migration } from "kysely";
import { basename } from "node:path";
import { connection } from "./connection";

const files = import.meta.glob<Migration>("./migrations/[0-9][0-9][0-9]-*.ts", { eager: true });

/** By the file's name, in the order in which they run. A released migration never changes. */
export const MIGRATIONS: Record<string, Migration> = Object.fromEntries(
  Object.entries(files).map(([path, migration]) => [basename(path, ".ts"), migration]),
);

/** Applies all pending migrations in one transaction, or none of them. */
export async function migrate(migrations = MIGRATIONS) {
  const migrator = new Migrator({ db: connection, provider: { getMigrations: async () => migrations } });
  const { error } = await migrator.migrateToLatest();
  if (error) throw error;
}
