/**
 * What React's server renderer gets in place of `async_hooks` (see vite.config.ts). Before Node 24, the real
 * class turns on hooks that slow every later request by a tenth, cached or not. React needs them only to
 * follow a render across the awaits of async components, and we have none.
 */
export class AsyncLocalStorage<Store> {
  private store?: Store;

  run<Result>(store: Store, work: (...args: unknown[]) => Result, ...args: unknown[]) {
    const outer = this.store;
    this.store = store;
    try {
      return work(...args);
    } finally {
      this.store = outer;
    }
  }

  getStore() {
    return this.store;
  }
}
