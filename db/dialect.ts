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
import { AsyncLocalStorage } from "node:async_hooks";

/** Work has outlasted its store, which a restore has replaced. */
export class StoreClosed extends Error {}

/** Distinguishes the code inside a transaction from the requests that are waiting for it to end. */
export const currentTransaction = new AsyncLocalStorage<{ isOpen: boolean }>();

/** The connection is taken until the transaction ends, so waiting for it from inside would never end. */
export function refuseInsideTransaction() {
  if (currentTransaction.getStore()?.isOpen)
    throw new Error(
      "Inside a transaction, query through its writer, and not through db or what db remembers.",
    );
}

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
  ) {
    super(config);
  }

  override async acquireConnection() {
    refuseInsideTransaction();
    if (!this.sqlite.open) throw new StoreClosed();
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

export function createDialect(sqlite: Database) {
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
    createDriver: () => new ImmediateDriver(config, sqlite),
  });
}
