import type { Database, Statement } from "better-sqlite3";
import {
  CompiledQuery,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
  type DatabaseConnection,
  type SqliteDialectConfig,
} from "kysely";
import { LRUCache } from "lru-cache";

class TransactionalAdapter extends SqliteAdapter {
  // SQLite can roll a schema change back, but Kysely only wraps migrations when told so.
  override get supportsTransactionalDdl() {
    return true;
  }
}

class ImmediateDriver extends SqliteDriver {
  constructor(
    config: SqliteDialectConfig,
    private readonly sqlite: Database,
    private readonly guard: () => void,
  ) {
    super(config);
  }

  override async acquireConnection() {
    this.guard();
    return super.acquireConnection();
  }

  // On a full disk SQLite has rolled back by itself, and a second rollback's error would hide the cause.
  override async rollbackTransaction(connection: DatabaseConnection) {
    if (this.sqlite.inTransaction) await super.rollbackTransaction(connection);
  }

  // Taking the write lock first means that a transaction never fails halfway for want of it.
  override async beginTransaction(connection: DatabaseConnection) {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }
}

/** `guard` may refuse a query by throwing. */
export function createDialect(sqlite: Database, guard: () => void) {
  // Kysely prepares each query anew, and a statement's memory is only freed at a full collection.
  const statements = new LRUCache<string, Statement>({
    max: 300,
    memoMethod: (text) => sqlite.prepare(text),
  });
  const config = {
    database: { prepare: (text: string) => statements.memo(text), close: () => sqlite.close() },
  };
  return Object.assign(new SqliteDialect(config), {
    createAdapter: () => new TransactionalAdapter(),
    createDriver: () => new ImmediateDriver(config, sqlite, guard),
  });
}
