import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "react";
import { useLocation } from "react-router";
import { LOAD_MORE_DELAY_MS } from "~/lib/constants";
import { useHydrated } from "~/ui/use-browser-value";
import { pathOf } from "../paths";
import { recentGameIds, searchOf, type GridView, type Listing } from "./grid-view";
import { findLeftGrid, rememberGrid } from "./left-grids";

type Wanted = Pick<GridView, "term" | "sort">;

async function fetchListing(
  wanted: Wanted,
  after: string | undefined,
  signal: AbortSignal,
): Promise<Listing> {
  const isRecent = wanted.sort === "recent" && !wanted.term;
  const ids = isRecent ? recentGameIds().join() : undefined;
  if (ids === "") return { tiles: [], total: 0 };
  const response = await fetch(pathOf("tiles") + searchOf(wanted, { after, ids }), { signal });
  if (!response.ok) throw new Error();
  return response.json();
}

const favoritesRow = () => document.querySelector("[data-favorites]");

function wasLoadedByBack() {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return entry?.type === "back_forward";
}

/** Brings back the tiles and the position that the visitor left, and stores them when they leave again. */
function useKeptView(loaded: GridView) {
  const location = useLocation();
  const isHydrated = useHydrated();
  // Undefined until known: the first render in the browser has to match the server's.
  const [left, setLeft] = useState(() => (isHydrated ? (findLeftGrid(location) ?? null) : undefined));
  if (left === undefined && isHydrated) setLeft((wasLoadedByBack() && findLeftGrid(location)) || null);
  const [changed, setView] = useState<GridView>();
  const view = changed ?? left?.view ?? loaded;

  // Not a layout effect: the router sets its own position in one of those.
  useEffect(() => {
    if (!left) return;
    window.scrollTo(0, left.scrollY);
    favoritesRow()?.scrollTo(left.favoritesScrollX, 0);
  }, [left]);

  const latest = useRef(view);
  useLayoutEffect(() => {
    latest.current = view;
  });
  useLayoutEffect(() => {
    const remember = () =>
      rememberGrid({
        locationKey: location.key,
        path: location.pathname,
        view: latest.current,
        scrollY: window.scrollY,
        favoritesScrollX: favoritesRow()?.scrollLeft ?? 0,
      });
    window.addEventListener("pagehide", remember);
    return () => {
      window.removeEventListener("pagehide", remember);
      remember();
    };
  }, [location.key, location.pathname]);

  return [view, setView, Boolean(left)] as const;
}

/**
 * The grid's searching, sorting and paging. They go around the router, so the page's ads stay as they are
 * and a failed request costs only a message.
 */
export function useGridView(loaded: GridView) {
  const [view, setView, isRestored] = useKeptView(loaded);
  const { pathname } = useLocation();
  const [pending, setPending] = useState<"view" | "more">();
  const [retry, setRetry] = useState<() => void>();
  const request = useRef<AbortController>(undefined);
  useEffect(() => () => request.current?.abort(), []);

  const load = useCallback(
    function load(kind: "view" | "more", delayMs: number, next: (signal: AbortSignal) => Promise<GridView>) {
      request.current?.abort();
      const { signal } = (request.current = new AbortController());
      setPending(kind);
      setRetry(undefined);

      async function run() {
        const view = await next(signal).catch(() => undefined);
        if (signal.aborted) return;
        setPending(undefined);
        if (!view) return setRetry(() => () => load(kind, 0, next));
        setView(view);
        // In place, so that Back leaves the page in one press and a reload keeps the search.
        if (kind === "view" && location.pathname === pathname)
          history.replaceState(history.state, "", pathname + searchOf(view));
      }
      setTimeout(() => void (signal.aborted || run()), delayMs);
    },
    [pathname, setView],
  );

  const show = useCallback(
    (wanted: Wanted, delayMs = 0) => {
      const isAsLoaded = wanted.term === loaded.term && wanted.sort === loaded.sort && !loaded.skipped;
      load("view", delayMs, async (signal) =>
        isAsLoaded
          ? loaded
          : { ...wanted, skipped: 0, listing: await fetchListing(wanted, undefined, signal) },
      );
    },
    [load, loaded],
  );

  const showMore = useCallback(
    () =>
      load("more", LOAD_MORE_DELAY_MS, async (signal) => {
        const more = await fetchListing(view, view.listing.next, signal);
        // A game that was renamed meanwhile may come round again.
        const shown = new Set(view.listing.tiles.map(({ id }) => id));
        const tiles = [...view.listing.tiles, ...more.tiles.filter(({ id }) => !shown.has(id))];
        return { ...view, listing: { ...more, tiles } };
      }),
    [load, view],
  );

  return { view, isRestored, pending, retry, show, showMore };
}
