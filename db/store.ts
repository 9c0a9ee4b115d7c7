// A store owns the connection, whatever is kept in memory from it, and every writer. Work belongs to the store in which
// it began, and can reach no other. So when a restore replaces the store, nothing of the old one gets into the new one.
import type { Database } from "better-sqlite3";
import { Kysely } from "kysely";
import { AsyncLocalStorage } from "node:async_hooks";
import { setMaxListeners } from "node:events";
import { statfsSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connectToWrite } from "./connection";
import { createDialect } from "./dialect";
import type { Tables } from "./tables";

/** Work has outlasted its store, which a restore has replaced. */
export class StoreClosed extends Error {}

/** Counts the work that is under way. */
class Activity {
  private count = 0;
  private onIdle?: () => void;

  private readonly end = () => void (--this.count === 0 && this.onIdle?.());

  track<T>(work: Promise<T>) {
    this.count++;
    work.then(this.end, this.end);
    return work;
  }

  async idle() {
    if (this.count > 0) await new Promise<void>((resolve) => (this.onIdle = resolve));
  }
}

class Store {
  private opened?: { sqlite: Database; connection: Kysely<Tables> };
  openings = 0;
  isUnshared = false;
  readonly kept = new Map<() => unknown, unknown>();
  readonly requests = new Activity();
  readonly writers = new Activity();
  private readonly closer = new AbortController();
  /** From this on, no writer is let in. */
  readonly closing = this.closer.signal;

  constructor() {
    setMaxListeners(0, this.closing);
  }

  private get whileOpen() {
    if (!this.opened?.sqlite.open) throw new StoreClosed();
    return this.opened;
  }

  get sqlite() {
    return this.whileOpen.sqlite;
  }

  /** For `write` and the migrations. Everything else reads through `db`. */
  get connection() {
    return this.whileOpen.connection;
  }

  open(sqlite: Database) {
    const dialect = createDialect(sqlite, () => {
      refuseInsideTransaction();
      if (!sqlite.open) throw new StoreClosed();
    });
    this.opened = { sqlite, connection: new Kysely<Tables>({ dialect }) };
    this.openings++;
    this.isUnshared = sqlite.pragma("main.locking_mode", { simple: true }) === "exclusive";
    return this;
  }

  /** Ends the child processes, and lets the transactions and files that have been begun be finished. */
  async close() {
    this.closer.abort(new StoreClosed());
    await this.writers.idle();
    this.opened?.sqlite.close();
  }
}

/** New work begins in this one. */
let serving = new Store();
/** One for both, because each of these slows every promise of the process. */
const context = new AsyncLocalStorage<{ store: Store; transaction?: { isOpen: boolean } }>();

export const currentStore = () => context.getStore()?.store ?? serving;

/** Distinguishes the code inside a transaction from the requests that are waiting for it to end. */
export const inTransaction = <T>(transaction: { isOpen: boolean }, work: () => T) =>
  context.run({ store: currentStore(), transaction }, work);

/** The connection is taken until the transaction ends, so waiting for it from inside would never end. */
export function refuseInsideTransaction() {
  if (context.getStore()?.transaction?.isOpen)
    throw new Error(
      "Inside a transaction, query through its writer, and not through db or what db remembers.",
    );
}

/** Aborts when the current store begins to close. */
export const storeClosing = () => currentStore().closing;

export function openDatabase(path: string) {
  serving = new Store().open(connectToWrite(path));
  return serving.sqlite;
}

export async function closeDatabase() {
  await serving.close();
  serving = new Store();
}

/** Runs `work` in a store of its own, on a database that isn't the site's, and closes that afterwards. */
export async function withDatabase<T>(sqlite: Database, work: () => Promise<T>) {
  const store = new Store().open(sqlite);
  return context.run({ store }, work).finally(() => store.close());
}

/** Either `db` or a transaction's writer. */
type Reader = Pick<Kysely<Tables>, "selectFrom" | "fn" | "getExecutor">;

export const db: Reader = {
  selectFrom: (from) => currentStore().connection.selectFrom(from),
  getExecutor: () => currentStore().connection.getExecutor(),
  get fn() {
    return currentStore().connection.fn;
  },
};

/** Declares a value in memory. Each store makes its own when it first needs it. */
export function kept<T>(create: () => T) {
  return () => {
    const { kept } = currentStore();
    if (!kept.has(create)) kept.set(create, create());
    return kept.get(create) as T;
  };
}

/** For whatever changes the site's database or files. The store waits for it, so it must end soon after `closing`. */
export async function asWriter<T>(work: (closing: AbortSignal) => Promise<T>) {
  const { closing, writers } = currentStore();
  closing.throwIfAborted();
  return writers.track(work(closing));
}

let replacing: Promise<unknown> | undefined;

/** Begins a request in the store that serves. While that is being replaced, it waits for the new one. */
export function inStore<T>(work: () => Promise<T>): Promise<T> {
  if (replacing) return replacing.then(() => inStore(work));
  return serving.requests.track(context.run({ store: serving }, work));
}

let setUp = async () => {};

/** Runs `work` in the store that serves, and again in each one that replaces it, before that gets any request. */
export function setUpEachStore(work: () => Promise<void>) {
  setUp = work;
  return context.run({ store: serving }, work);
}

/** For the requests that are under way. One that takes longer is refused when it next uses the store. */
const GRACE_MS = 250;

async function drainAndReplace(swap: () => Promise<void>) {
  const path = serving.sqlite.name;
  await Promise.race([serving.requests.idle(), sleep(GRACE_MS)]);
  await serving.close();
  const next = new Store();
  try {
    await context.run({ store: next }, swap);
  } finally {
    serving = next.open(connectToWrite(path));
    await context.run({ store: next }, setUp);
  }
}

/** Closes the store, lets `swap` replace its files, and opens a new one, also if `swap` fails. `swap` runs in the new one. */
export async function replaceStore(swap: () => Promise<void>) {
  const replaced = drainAndReplace(swap).finally(() => (replacing = undefined));
  replacing = Promise.allSettled([replaced]);
  return replaced;
}

/** SQLite waits for a lock by blocking the whole process. Once visitors are served, `write` waits instead. */
export function stopBlockingOnLocks() {
  currentStore().sqlite.pragma("busy_timeout = 0");
}

const ROOM_TO_SHARE_BYTES = 1024 * 1024;

/** After a start on a full disk, lets commands and backups in again as soon as there is room. */
export function shareAgainIfPossible() {
  const store = currentStore();
  const { sqlite } = store;
  if (!store.isUnshared || sqlite.inTransaction) return;
  const { bavail, bsize } = statfsSync(dirname(sqlite.name));
  if (bavail * bsize < ROOM_TO_SHARE_BYTES) return;
  sqlite.close();
  store.open(connectToWrite(sqlite.name));
  stopBlockingOnLocks();
}

/** SQLite's log keeps the old copies of pages, deleted rows included, until it is written over. */
export async function emptyWriteLog() {
  currentStore().sqlite.pragma("wal_checkpoint(TRUNCATE)");
}

/** Changes whenever another process commits, or the database is opened anew. */
export function foreignWriteMark() {
  const { openings, sqlite } = currentStore();
  return `${openings} ${sqlite.pragma("data_version", { simple: true })}`;
}
