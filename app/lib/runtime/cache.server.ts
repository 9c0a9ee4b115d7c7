import { kept, refuseInsideTransaction } from "~db/store";

/** What something that is kept in memory can depend on, and a change can invalidate. */
export type Topic =
  | "site"
  /** Every cached response depends on this. */
  | "responses"
  /** The files under /images/. */
  | "covers"
  /** Any field of any game. */
  | "games"
  /** Which games visitors are offered, what their tiles show, and what finds them. */
  | "visibleGames"
  | `game:${string}`
  | "admins"
  | "oldAddresses"
  /** Which pictures have been copied from an earlier site. */
  | "oldPictures"
  | "categories"
  /** What the link check has found, and what visitors have reported. */
  | "marks"
  /** Any field of any of the operator's pages. */
  | "pages"
  | `page:${string}`
  /** Any field of any ad or campaign, and whether it has reached its cap or goal. */
  | "ads"
  /** The ads that a page could draw. One that reaches its cap invalidates only the pages that drew it. */
  | "draws"
  /** Never invalidated. It marks a page whose slots have ads that take turns, even if this draw left them empty. */
  | "turns"
  | `ad:${string}`;

let revision = 0;
let allInvalidatedAt = 0;
let dueAt = Infinity;
const invalidatedAt = new Map<Topic, number>();

/** Listeners that have to notice a change when it happens, and not at the next request. */
export const afterInvalidation = kept(() => new Set<() => void>());

export function invalidate(topics: Topic[]) {
  revision++;
  for (const topic of topics) invalidatedAt.set(topic, revision);
  for (const listener of afterInvalidation()) listener();
}

/** For when it isn't known what has changed: after another process's commit, or an import. */
export function invalidateAll() {
  allInvalidatedAt = ++revision;
  invalidatedAt.clear();
  invalidate([]);
}

/** For what changes by itself at an instant, such as a game that is published. */
export function invalidateAllAt(instant: number) {
  dueAt = Math.min(dueAt, instant);
}

/** Create one before reading. It then tells whether any of the topics has been invalidated since. */
export class Freshness {
  private checkedAt = revision;

  holdsFor(topics: Topic[]) {
    if (dueAt < Infinity && dueAt <= Date.now()) {
      dueAt = Infinity;
      invalidateAll();
    }
    if (this.checkedAt === revision) return true;
    if (allInvalidatedAt > this.checkedAt) return false;
    if (topics.some((topic) => (invalidatedAt.get(topic) ?? 0) > this.checkedAt)) return false;
    this.checkedAt = revision;
    return true;
  }
}

/** How long a caller waits for a reload before it gets the previous value, where that is allowed. */
const STALE_AFTER_MS = 100;

interface CacheOptions<T> {
  /** For a value that also goes out of date with time. It is loaded again once this returns false. */
  isCurrent?(value: T): boolean;
  /**
   * For a value that takes long to load when the library is very large. While a reload is overdue, callers get the
   * previous value and no further reload starts. The responses made meanwhile are invalidated when it ends.
   */
  allowStale?: boolean;
}

interface Entry<T> {
  freshness: Freshness;
  source: unknown;
  promise: Promise<T>;
  loaded?: { value: T };
}

interface State<T> {
  entry?: Entry<T>;
  previous?: Promise<T>;
  overdueLoads: number;
}

/**
 * Returns a function that gives what `load` gave, until one of the topics or everything is invalidated. Callers share
 * a load that is under way, and a failure isn't kept.
 */
export function cached<T>(
  topics: Topic | Topic[],
  load: () => T | Promise<T>,
  options?: CacheOptions<T>,
): () => Promise<T>;
/**
 * The same for a value that is derived from a source, such as another cached value or today's date. It is kept until
 * `getSource` gives something else, or everything is invalidated.
 */
export function cached<Source, T>(
  getSource: () => Source | Promise<Source>,
  load: (source: Source) => T | Promise<T>,
  options?: CacheOptions<T>,
): () => Promise<T>;
export function cached<T>(
  dependsOn: Topic | Topic[] | (() => unknown),
  load: (source: unknown) => T | Promise<T>,
  { isCurrent, allowStale }: CacheOptions<T> = {},
) {
  const topics = typeof dependsOn === "function" ? [] : [dependsOn].flat();
  const getState = kept((): State<T> => ({ overdueLoads: 0 }));

  function isFresh(entry: Entry<T>, source: unknown) {
    if (entry.source !== source || !entry.freshness.holdsFor(topics)) return false;
    return !isCurrent || !entry.loaded || isCurrent(entry.loaded.value);
  }

  /** Settles as `loading` does, or with the previous value if that takes too long. */
  function staleIfOverdue(state: State<T>, loading: Promise<T>) {
    return new Promise<T>((resolve) => {
      let isOverdue = false;
      const timer = setTimeout(() => {
        if (!state.previous) return;
        isOverdue = true;
        state.overdueLoads++;
        resolve(state.previous);
      }, STALE_AFTER_MS);
      function onSettled() {
        clearTimeout(timer);
        resolve(loading);
        if (!isOverdue) return;
        state.overdueLoads--;
        invalidate(["responses"]);
      }
      loading.then(onSettled, onSettled);
    });
  }

  function startLoading(state: State<T>, source: unknown) {
    const freshness = new Freshness();
    const loading = new Promise<T>((resolve) => resolve(load(source)));
    const started: Entry<T> = { freshness, source, promise: loading };
    loading.then(
      (value) => {
        started.loaded = { value };
        started.promise = loading;
        if (allowStale) state.previous = loading;
      },
      () => {
        if (state.entry === started) state.entry = undefined;
      },
    );
    if (allowStale) started.promise = staleIfOverdue(state, loading);
    return started;
  }

  function get(source?: unknown) {
    const state = getState();
    if (state.previous && state.overdueLoads > 0) return state.previous;
    if (!state.entry || !isFresh(state.entry, source)) state.entry = startLoading(state, source);
    return state.entry.promise;
  }

  return () => {
    // Checked even when nothing needs loading, or the mistake would show only now and then.
    refuseInsideTransaction();
    return typeof dependsOn === "function" ? Promise.resolve(dependsOn()).then(get) : get();
  };
}
