import { LRUCache } from "lru-cache";
import { MB } from "~/lib/constants";
import { Freshness, type Topic } from "~/lib/freshness.server";
import type { Answer } from "./answer";

const ENTRY_OVERHEAD_BYTES = 1500;
/** The longest that a page, with its ads and its play count, is reused. */
const MAX_REUSE_MS = 60_000;

/** Rendering afresh is free of charge up to this much work at a stretch… */
const BUDGET_MS = 500;
/** …and then for this share of the time. */
const BUDGET_SHARE = 0.02;
/** A gap this long between two requests means that the load is over. */
const QUIET_AFTER_MS = 250;

interface Entry {
  answer: Answer;
  dependsOn: Topic[];
  freshness: Freshness;
  expiresAt: number;
}

const isGood = ({ freshness, dependsOn, expiresAt }: Entry, now: number) =>
  now < expiresAt && freshness.holdsFor(dependsOn);

const createTable = (maxBytes: number) =>
  new LRUCache<string, Entry>({
    maxSize: maxBytes,
    sizeCalculation: (entry, key) => entry.answer.body.length + key.length + ENTRY_OVERHEAD_BYTES,
  });

/**
 * Keeps what routes marked as shareable, and reuses it only under load. Load is measured in the time that
 * rendering takes, so the same rule suits a fast machine and a slow one.
 */
export class AnswerCache {
  private pages = createTable(48 * MB);
  /** Apart, so that searches and tagged links without end can't push the pages out. */
  private queries = createTable(2 * MB);
  private rendering = new Map<string, Promise<Entry | undefined>>();
  private budgetMs = BUDGET_MS;
  private lastAskedAt = 0;

  /** An answer to send at once, or nothing when the route should be asked. */
  reuse(key: string) {
    const now = Date.now();
    const gapMs = Math.max(0, now - this.lastAskedAt);
    this.lastAskedAt = now;
    this.budgetMs = Math.min(BUDGET_MS, this.budgetMs + gapMs * BUDGET_SHARE);
    if (gapMs >= QUIET_AFTER_MS) this.budgetMs = Math.max(this.budgetMs, BUDGET_MS / 10);

    const entry = this.tableFor(key).get(key);
    if (!entry || !isGood(entry, now)) return undefined;
    return this.budgetMs <= 0 || this.rendering.has(key) ? entry.answer : undefined;
  }

  /** Asks the route. Where its last answer was shareable, requests that arrive meanwhile wait for this one. */
  async render<Result extends Answer | undefined>(key: string, askRoute: () => Promise<Result>) {
    const underWay = this.tableFor(key).has(key) && this.rendering.get(key);
    if (underWay) {
      const shared = await underWay;
      return shared && isGood(shared, Date.now()) ? shared.answer : askRoute();
    }

    const freshness = new Freshness();
    const startedAt = Date.now();
    const timer = performance.now();
    const answer = askRoute();
    const stored = answer
      .then((answer) => this.store(key, answer, freshness, startedAt))
      .catch(() => undefined)
      .finally(() => this.rendering.delete(key));
    this.rendering.set(key, stored);
    if (await stored) this.budgetMs = Math.max(-BUDGET_MS / 10, this.budgetMs - (performance.now() - timer));
    return answer;
  }

  private tableFor(key: string) {
    return key.includes("?") ? this.queries : this.pages;
  }

  private store(key: string, answer: Answer | undefined, freshness: Freshness, startedAt: number) {
    if (!answer?.sharing) return void this.tableFor(key).delete(key);
    const { goodUntil, dependsOn } = answer.sharing;
    const entry = { answer, dependsOn, freshness, expiresAt: Math.min(goodUntil, startedAt + MAX_REUSE_MS) };
    this.tableFor(key).set(key, entry);
    return entry;
  }
}
