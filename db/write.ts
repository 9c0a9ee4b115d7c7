import type { Transaction } from "kysely";
import { setTimeout as sleep } from "node:timers/promises";
import { asWriter, currentStore, inTransaction } from "./store";
import type { Tables } from "./tables";

export type Writer = Transaction<Tables>;
export type StorageFault = "locked" | "full" | "broken";

const LOCK_TIMEOUT_MS = 5000;
const LOCK_RETRY_MS = 20;

/** What an error from SQLite or the file system says about the storage, if anything. */
export function storageFault(error: unknown): StorageFault | undefined {
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  if (/^SQLITE_(BUSY|LOCKED)/.test(code)) return "locked";
  if (/^(SQLITE_FULL|ENOSPC|EDQUOT)/.test(code)) return "full";
  if (/^(SQLITE_(IOERR|READONLY|CANTOPEN|CORRUPT)|EROFS|EIO|EACCES|EPERM|EFBIG)/.test(code)) return "broken";
}

/**
 * Runs `work` in one transaction, waiting out another process's lock without blocking this one.
 * Inside it, query only through the given writer (`db` throws) and await nothing but queries.
 */
export async function write<T>(work: (writer: Writer) => Promise<T>): Promise<T> {
  const deadline = performance.now() + LOCK_TIMEOUT_MS;
  for (;;) {
    const transaction = { isOpen: true };
    try {
      return await asWriter(() =>
        currentStore()
          .connection.transaction()
          .execute((writer) => inTransaction(transaction, () => work(writer))),
      );
    } catch (error) {
      if (storageFault(error) !== "locked" || performance.now() > deadline) throw error;
    } finally {
      transaction.isOpen = false;
    }
    await sleep(LOCK_RETRY_MS);
  }
}
