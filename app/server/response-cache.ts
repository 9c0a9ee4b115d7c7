import { LRUCache } from "lru-cache";
import { MB } from "~/lib/constants";
import { Freshness, type Topic } from "~/lib/runtime/cache.server";
import type { BufferedResponse } from "./buffered-response";

const MAX_RENDERS_PER_SECOND = 30;
const MAX_RENDERED_BYTES_PER_SECOND = 3 * MB;
const DRAWS_PER_SECOND = 10;
const MAX_AGE_MS = 60_000;

const ENTRY_OVERHEAD_BYTES = 2500;

interface Copy {
  response: BufferedResponse;
  dependsOn: Topic[];
  freshness: Freshness;
  madeAt: number;
  expiresAt: number;
  hasAds: boolean;
  /** Up to this many requests a second, each is rendered afresh. */
  quietRate: number;
  uses: number;
}

// A copy from the future was made before the clock was set back.
const isFresh = ({ freshness, dependsOn, madeAt, expiresAt }: Copy, now: number) =>
  madeAt <= now && now < expiresAt && freshness.holdsFor(dependsOn);

const createTable = (maxBytes: number) =>
  new LRUCache<string, Copy>({
    maxSize: maxBytes,
    sizeCalculation: (copy, key) => copy.response.body.length + key.length + ENTRY_OVERHEAD_BYTES,
  });

/**
 * Keeps a copy of what routes marked as shareable. Each kind of response has a rate: its requests in this second
 * or in the last, whichever had more.
 *
 * 1. Up to a rate of 30, every request is rendered afresh. For a long list, up to 3 MB of it a second.
 * 2. Above that, a copy is reused for a minute, or until a change invalidates it.
 * 3. A page with ads is rendered again ten times a second, so that the ads keep rotating. At 500 requests a second,
 *    each copy serves 50.
 */
export class ResponseCache {
  /** Room for the whole catalogue's pages. With more, a flood and a password check together pass 200 MB. */
  private pages = createTable(10 * MB);
  /** Separate, so that searches without end can't push the pages out. */
  private queries = createTable(2 * MB);
  private rendering = new Map<string, Promise<Copy | undefined>>();
  private rates = new Map<string, { second: number; requests: number; before: number }>();

  /** A response to send at once, or nothing when the route has to be called. */
  reuse(kind: string, key: string) {
    const now = Date.now();
    const rate = this.countRequest(kind, now);
    const copy = this.tableFor(key).get(key);
    if (!copy || !isFresh(copy, now)) return undefined;

    const isDue = rate <= copy.quietRate || (copy.hasAds && copy.uses >= rate / DRAWS_PER_SECOND);
    if (isDue && !this.rendering.has(key)) return undefined;
    copy.uses++;
    return copy.response;
  }

  /** Calls the route. Requests that arrive meanwhile share its response, if that is shareable. */
  async render<Result extends BufferedResponse | undefined>(key: string, callRoute: () => Promise<Result>) {
    const earlier = await this.rendering.get(key);
    if (earlier && isFresh(earlier, Date.now())) return earlier.response;
    // A rendering that began while this request waited is as new as its own would be.
    const later = this.rendering.get(key);
    if (later) return later.then<BufferedResponse | Result>((copy) => copy?.response ?? callRoute());

    const freshness = new Freshness();
    const madeAt = Date.now();
    const response = callRoute();
    const stored = response
      .then((response) => this.store(key, response, freshness, madeAt))
      .catch(() => undefined)
      .finally(() => this.rendering.delete(key));
    this.rendering.set(key, stored);
    await stored;
    return response;
  }

  private countRequest(kind: string, now: number) {
    const second = Math.floor(now / 1000);
    let rate = this.rates.get(kind);
    if (rate?.second !== second) {
      rate = { second, requests: 0, before: rate?.second === second - 1 ? rate.requests : 0 };
      this.rates.set(kind, rate);
    }
    return Math.max(++rate.requests, rate.before);
  }

  private tableFor(key: string) {
    return key.includes("?") ? this.queries : this.pages;
  }

  private store(key: string, response: BufferedResponse | undefined, freshness: Freshness, madeAt: number) {
    if (!response?.sharing) return void this.tableFor(key).delete(key);
    const { goodUntil, dependsOn, plainBytes } = response.sharing;
    const expiresAt = Math.min(goodUntil, madeAt + MAX_AGE_MS);
    const hasAds = dependsOn.includes("turns");
    const quietRate = Math.min(MAX_RENDERS_PER_SECOND, MAX_RENDERED_BYTES_PER_SECOND / plainBytes);
    const copy = { response, dependsOn, freshness, madeAt, expiresAt, hasAds, quietRate, uses: 1 };
    this.tableFor(key).set(key, copy);
    return copy;
  }
}
