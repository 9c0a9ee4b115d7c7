import { useCallback, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { useLocation } from "react-router";
import { LOAD_MORE_DELAY_MS } from "~/lib/constants";
import { pathOf } from "~/lib/http/paths";
import { arrivedBy, useHydrated } from "~/ui/use-browser-value";
import { fetchJson } from "../network";
import {
  recentGameIds,
  searchOf,
  showsRecent,
  type GridView,
  type Listing,
  type Tile,
  type Wanted,
} from "./grid-view";
import { findLeftGrid, rememberGrid } from "./left-grids";

async function fetchTilesOf(ids: string[], signal?: AbortSignal) {
  if (ids.length === 0) return [];
  return fetchJson<Tile[]>(pathOf("tiles"), {
    method: "POST",
    body: new URLSearchParams({ ids: ids.join() }),
    signal,
  });
}

async function fetchListing(
  wanted: Wanted,
  place: { category?: string; after?: string },
  signal: AbortSignal,
): Promise<Listing> {
  if (!showsRecent(wanted)) return fetchJson(pathOf("tiles") + searchOf(wanted, place), { signal });
  const tiles = await fetchTilesOf(recentGameIds(), signal);
  return { tiles, total: tiles.length };
}

/** A view that the visitor returns to, without the games that have gone and with those played since. */
async function refreshed(view: GridView, signal: AbortSignal): Promise<GridView> {
  const { listing } = view;
  const tiles = await fetchTilesOf(
    showsRecent(view) ? recentGameIds() : listing.tiles.map(({ id }) => id),
    signal,
  );
  if (JSON.stringify(tiles) === JSON.stringify(listing.tiles)) return view;
  return {
    ...view,
    listing: { ...listing, tiles, total: listing.total - listing.tiles.length + tiles.length },
  };
}

/** A refresh goes on behind tiles that are there, and its failure is no news. */
type Pending = "view" | "more" | "refresh";

const favoritesRow = () => document.querySelector("[data-favorites]");

/** Brings back the tiles and the position that the visitor left, and stores them when they leave again. */
function useKeptView(loaded: GridView) {
  const location = useLocation();
  const isHydrated = useHydrated();
  // Undefined until known: the first render in the browser has to match the server's.
  const [left, setLeft] = useState(() => (isHydrated ? (findLeftGrid(location) ?? null) : undefined));
  if (left === undefined && isHydrated)
    setLeft((arrivedBy() === "back_forward" && findLeftGrid(location)) || null);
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
    // Noted as the visitor scrolls: by the time this unmounts, the page is half gone and has moved.
    let place = {
      scrollY: left?.scrollY ?? 0,
      depth: left?.depth ?? 0,
      favoritesScrollX: left?.favoritesScrollX ?? 0,
    };
    const notePlace = () =>
      (place = {
        scrollY: window.scrollY,
        depth: window.scrollY / document.body.scrollHeight,
        favoritesScrollX: favoritesRow()?.scrollLeft ?? 0,
      });
    const remember = () =>
      rememberGrid({ locationKey: location.key, path: location.pathname, view: latest.current, ...place });
    const stop = new AbortController();
    for (const type of ["scroll", "click"])
      window.addEventListener(type, notePlace, { capture: true, signal: stop.signal });
    window.addEventListener("pagehide", remember, { signal: stop.signal });
    return () => {
      stop.abort();
      remember();
    };
  }, [left, location.key, location.pathname]);

  return [view, setView, left?.depth] as const;
}

/**
 * The grid's searching, sorting and paging. They go around the router, so the page's ads stay as they are
 * and a failed request costs only a message.
 */
export function useGridView(loaded: GridView, category?: string) {
  const [view, setView, restoredDepth] = useKeptView(loaded);
  const isRestored = restoredDepth !== undefined;
  const { pathname } = useLocation();
  const [pending, setPending] = useState<Pending>();
  const [retry, setRetry] = useState<() => void>();
  const request = useRef<AbortController>(undefined);
  useEffect(() => () => request.current?.abort(), []);

  const load = useCallback(
    function load(kind: Pending, delayMs: number, next: (signal: AbortSignal) => Promise<GridView>) {
      request.current?.abort();
      const { signal } = (request.current = new AbortController());
      setPending(kind);
      setRetry(undefined);

      async function run() {
        const view = await next(signal).catch(() => undefined);
        if (signal.aborted) return;
        setPending(undefined);
        if (!view) return setRetry(() => (kind === "refresh" ? undefined : () => load(kind, 0, next)));
        setView(view);
        // In place, so that Back leaves the page in one press and a reload keeps the search.
        if (kind === "view" && location.pathname === pathname)
          history.replaceState(history.state, "", pathname + searchOf(view));
      }
      if (delayMs === 0) void run();
      else setTimeout(() => void (signal.aborted || run()), delayMs);
    },
    [pathname, setView],
  );

  const show = useCallback(
    (wanted: Wanted, delayMs = 0) => {
      const isAsLoaded = searchOf(wanted) === searchOf(loaded) && !loaded.skipped && !showsRecent(wanted);
      load("view", delayMs, async (signal) =>
        isAsLoaded
          ? loaded
          : { ...wanted, skipped: 0, listing: await fetchListing(wanted, { category }, signal) },
      );
    },
    [load, loaded, category],
  );

  const showMore = useCallback(
    () =>
      load("more", LOAD_MORE_DELAY_MS, async (signal) => {
        const more = await fetchListing(view, { category, after: view.listing.next }, signal);
        // A game that was renamed meanwhile may come round again.
        const shown = new Set(view.listing.tiles.map(({ id }) => id));
        const tiles = [...view.listing.tiles, ...more.tiles.filter(({ id }) => !shown.has(id))];
        return { ...view, listing: { ...more, tiles } };
      }),
    [load, view, category],
  );

  const refresh = useEffectEvent((isBack: boolean) => {
    if (isBack) load("refresh", 0, (signal) => refreshed(view, signal));
    else if (showsRecent(view)) show(view);
  });
  useEffect(() => {
    refresh(isRestored);
    // The browser can also keep the whole page for Back.
    const onShow = ({ persisted }: PageTransitionEvent) => persisted && refresh(true);
    window.addEventListener("pageshow", onShow);
    return () => window.removeEventListener("pageshow", onShow);
  }, [isRestored]);

  return { view, restoredDepth, pending, retry, show, showMore };
}
