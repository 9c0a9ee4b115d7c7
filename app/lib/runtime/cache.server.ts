import { refuseInsideTransaction } from "~db/dialect";

/** What something that is kept in memory can depend on, and a change can invalidate. */
export type Topic =
  | "site"
  /** Every shared answer depends on this. */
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
const invalidatedAt = new Map<Topic, number>();

/** For what has to notice a change when it happens, and not at the next request. */
export const afterInvalidation = new Set<() => void>();

export function invalidate(topics: Topic[]) {
  revision++;
  for (const topic of topics) invalidatedAt.set(topic, revision);
  for (const notice of afterInvalidation) notice();
}

/** For another process's commit, which doesn't say what it changed. */
export function invalidateAll() {
  allInvalidatedAt = ++revision;
  invalidatedAt.clear();
  invalidate([]);
}

/** Take one before reading. It then tells whether what was read is still true. */
export class Freshness {
  private checkedAt = revision;

  holdsFor(topics: Topic[]) {
    if (this.checkedAt === revision) return true;
    if (allInvalidatedAt > this.checkedAt) return false;
    if (topics.some((topic) => (invalidatedAt.get(topic) ?? 0) > this.checkedAt)) return false;
    this.checkedAt = revision;
    return true;
  }
}

/** Keeps what `load` gives until one of the topics is invalidated. */
export function cached<T>(topics: Topic | Topic[], load: () => Promise<T>) {
  const all = [topics].flat();
  let kept: { freshness: Freshness; value: Promise<T> } | undefined;
  return () => {
    // Also when nothing needs loading, or the mistake would show only now and then.
    refuseInsideTransaction();
    if (!kept?.freshness.holdsFor(all)) {
      kept = { freshness: new Freshness(), value: load() };
      kept.value.catch(() => (kept = undefined));
    }
    return kept.value;
  };
}

const LATE_AFTER_MS = 100;

/**
 * For what takes long to load when the library is very large. `latest` returns the same promise until its value is
 * invalidated. When the next value is late, the earlier one stands in until it has come.
 */
export function orEarlier<T>(latest: () => Promise<T>) {
  let state: { loading: Promise<T>; given: Promise<T>; isLate?: boolean } | undefined;
  return () => {
    if (state?.isLate) return state.given;
    const loading = latest();
    if (state?.loading === loading) return state.given;

    const earlier = state?.given;
    let resolve: (value: Promise<T>) => void;
    const given = new Promise<T>((settle) => (resolve = settle));
    const own: NonNullable<typeof state> = (state = { loading, given });
    const timer = setTimeout(() => {
      if (!earlier) return;
      own.isLate = true;
      resolve(earlier);
    }, LATE_AFTER_MS);
    function arrive() {
      clearTimeout(timer);
      if (own.isLate) invalidate(["responses"]);
      own.isLate = false;
      resolve((own.given = loading));
    }
    loading.then(arrive, arrive);
    return given;
  };
}
