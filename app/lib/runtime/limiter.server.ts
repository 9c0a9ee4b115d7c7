import { LRUCache } from "lru-cache";

/**
 * Counts how much each key has used in its period, which begins with its first use. It is in memory only, and beyond
 * `maxKeys` it drops the keys that were used longest ago.
 */
export class Limiter {
  private readonly periodMs: number;
  private readonly counts: LRUCache<string, number>;

  constructor({ periodMs, maxKeys }: { periodMs: number; maxKeys: number }) {
    this.periodMs = periodMs;
    // Periods go by the wall clock, as days do. The library would otherwise use a clock of its own, and cache its time.
    const clock = { now: () => Date.now() };
    this.counts = new LRUCache({ max: maxKeys, ttl: periodMs, ttlResolution: 0, perf: clock });
  }

  /** How long the key's period still lasts, or 0 if it has none. */
  msLeft(key: string) {
    const left = this.counts.getRemainingTTL(key);
    // A period that lies ahead began before the clock was set back.
    return left > 0 && left <= this.periodMs ? left : 0;
  }

  used(key: string) {
    return this.msLeft(key) > 0 ? (this.counts.get(key) ?? 0) : 0;
  }

  /** Counts a use, and returns whether the key is still within `limit`. A refused use doesn't prolong the period. */
  take(key: string, limit: number, amount = 1) {
    const before = this.used(key);
    this.counts.set(key, before + amount, { noUpdateTTL: before > 0 });
    return before + amount <= limit;
  }

  reset(key: string) {
    this.counts.delete(key);
  }

  resetWhere(matches: (key: string) => boolean) {
    for (const key of [...this.counts.keys()].filter(matches)) this.reset(key);
  }
}
