import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useLocation } from "react-router";
import { LOAD_MORE_DELAY_MS, REFRESH_DELAY_MS } from "~/lib/constants";
import { pathOf } from "~/lib/http/paths";
import { fetchJson, fetchTilesOf } from "../network";
import { searchOf, type GridView, type Listing, type GridQuery } from "./grid-view";
import { useKeptGrid } from "./kept-grid";

const fetchListing = (query: GridQuery, place: { category?: string; after?: string }, signal: AbortSignal) =>
  fetchJson<Listing>(pathOf("tiles") + searchOf(query, place), { signal });

/** A view that the visitor returns to, without the games that have gone. */
async function refreshed(view: GridView, signal: AbortSignal): Promise<GridView> {
  const { listing } = view;
  const tiles = await fetchTilesOf(
    listing.tiles.map(({ id }) => id),
    signal,
  );
  if (JSON.stringify(tiles) === JSON.stringify(listing.tiles)) return view;
  return {
    ...view,
    listing: { ...listing, tiles, total: listing.total - listing.tiles.length + tiles.length },
  };
}

/** A refresh happens while the old tiles are shown, and its failure gets no message. */
type Pending = "view" | "more" | "refresh";

/**
 * The grid's searching, sorting and paging. They bypass the router, so the page's ads stay as they are
 * and a failed request costs only a message.
 */
export function useGridView(loaded: GridView, category?: string) {
  const [view, setView, restored] = useKeptGrid(loaded);
  const isRestored = restored !== undefined;
  const { pathname } = useLocation();
  const [pending, setPending] = useState<Pending>();
  const [retry, setRetry] = useState<() => void>();
  const request = useRef<AbortController>(undefined);
  useEffect(() => () => request.current?.abort(), []);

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
  }

  function show(query: GridQuery, delayMs = 0) {
    const isAsLoaded = searchOf(query) === searchOf(loaded) && !loaded.skipped;
    load("view", delayMs, async (signal) =>
      isAsLoaded
        ? loaded
        : { ...query, skipped: 0, listing: await fetchListing(query, { category }, signal) },
    );
  }

  const showMore = () =>
    load("more", LOAD_MORE_DELAY_MS, async (signal) => {
      const more = await fetchListing(view, { category, after: view.listing.next }, signal);
      // A game that was renamed meanwhile may come round again.
      const shown = new Set(view.listing.tiles.map(({ id }) => id));
      const tiles = [...view.listing.tiles, ...more.tiles.filter(({ id }) => !shown.has(id))];
      return { ...view, listing: { ...more, tiles } };
    });

  const refresh = useEffectEvent(() =>
    load("refresh", REFRESH_DELAY_MS, (signal) => refreshed(view, signal)),
  );
  useEffect(() => {
    if (isRestored) refresh();
    // The browser can also keep the whole page for Back.
    const onShow = ({ persisted }: PageTransitionEvent) => persisted && refresh();
    window.addEventListener("pageshow", onShow);
    return () => window.removeEventListener("pageshow", onShow);
  }, [isRestored]);

  return { view, restored, pending, retry, show, showMore };
}
