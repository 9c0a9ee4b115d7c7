// A grid's tiles and the visitor's place in it are kept in the browser's history entry, so that Back restores them.
import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useLocation } from "react-router";
import { GATE_WIDTH_PX, NAVBAR_HEIGHT_PX } from "~/lib/constants";
import { useBrowserValue } from "~/ui/use-browser-value";
import { navigationType } from "../record-arrival";
import { GRID_ANCHOR, type GridView } from "./grid-view";

/** One tile of the grid, and where on the screen it was. A scroll offset would be wrong after the phone has been turned. */
interface Anchor {
  index: number;
  /** How far down the grid the middle of the screen was, from 0 to 1. */
  depth: number;
  top: number;
  windowWidth: number;
  /** The page's scroll offset, if the visitor was still looking at what is above the grid. */
  pageY?: number;
}

interface Position {
  /** Undefined at the top of the page. */
  anchor?: Anchor;
  /** How far each of `rows()` was scrolled sideways. */
  rowsX?: number[];
}

export const keptGrid = (): (Position & { view: GridView }) | undefined => history.state?.grid;

/** The router's key of the history entry that the browser is at. */
export const historyKey = (): string => history.state?.key ?? "default";

/** Safari refuses more than a hundred writes to its history in a short time. */
const WRITE_AFTER_MS = 300;

/** Every list that might scroll sideways, so that a new one needs no mark. */
const rows = () => [...document.querySelectorAll("main :is(ul, nav)")];
const gridList = () => document.querySelector(`#${GRID_ANCHOR} > ul`);

const tileAt = (index: number) => gridList()?.querySelector(`[data-index="${index}"]`);

/** The tile that was tapped, or else the one near the middle of the screen. */
function findAnchor(target: EventTarget | null, count: number): Anchor | undefined {
  const box = gridList()?.getBoundingClientRect();
  if (!box || !scrollY) return undefined;
  const depth = Math.min(1, Math.max(0, (innerHeight / 2 - box.top) / box.height));
  const tapped = target instanceof Element && target.closest<HTMLElement>("[data-index]");
  const index = tapped ? Number(tapped.dataset.index) : Math.min(count - 1, Math.floor(depth * count));
  const isAboveGrid = !tapped && box.top > Math.min(scrollY, innerHeight / 2);
  return {
    index,
    depth,
    // After a jump, that tile may not be drawn yet.
    top: tileAt(index)?.getBoundingClientRect().top ?? innerHeight / 2,
    windowWidth: innerWidth,
    pageY: isAboveGrid ? scrollY : undefined,
  };
}

function goTo({ anchor, rowsX }: Position) {
  rows().forEach((row, index) => rowsX?.[index] && row.scrollTo(rowsX[index], 0));
  const box = anchor && tileAt(anchor.index)?.getBoundingClientRect();
  if (!box) return;
  const isTurned = anchor.windowWidth !== innerWidth;
  if (isTurned && anchor.pageY) return scrollTo(0, anchor.pageY);
  const inView = Math.max(NAVBAR_HEIGHT_PX, Math.min(anchor.top, innerHeight - box.height));
  scrollBy(0, box.top - (isTurned ? inView : anchor.top));
}

/** A reload at the top of the page starts afresh, with any new games. */
function findKept() {
  const kept = import.meta.env.SSR ? undefined : keptGrid();
  const isReloaded =
    kept && !("hydrated" in document.documentElement.dataset) && navigationType() === "reload";
  return isReloaded && !kept.anchor ? undefined : kept;
}

/** Where in a grid the visitor has come back to. */
export interface Restored extends Pick<Anchor, "index" | "depth"> {
  /** Whether the window is a phone's, in which the grid has three columns. */
  isNarrow: boolean;
}

/** Returns the view, its setter and, if the view was restored, the visitor's place in it. */
export function useKeptGrid(loaded: GridView) {
  const { key } = useLocation();
  const [found] = useState(findKept);
  // The first render in the browser has to match the server's.
  const kept = useBrowserValue(() => found, undefined);
  const [changed, setView] = useState<GridView>();
  const view = changed ?? kept?.view ?? loaded;
  const place = useRef<Position>({ anchor: found?.anchor, rowsX: found?.rowsX });
  const pageHeight = useRef(0);
  const isNarrow = useBrowserValue(() => !matchMedia(`(min-width: ${GATE_WIDTH_PX}px)`).matches, true);
  const restored = useMemo<Restored | undefined>(
    () => kept && { index: 0, depth: 0, ...kept.anchor, isNarrow },
    [kept, isNarrow],
  );
  const tileCount = useEffectEvent(() => view.listing.tiles.length);

  const write = useEffectEvent(() => {
    // After Back, the browser is at another history entry before this grid unmounts.
    if (historyKey() === key)
      history.replaceState({ ...history.state, grid: { ...place.current, view } }, "");
  });
  useEffect(() => {
    if (changed) write();
  }, [changed]);

  // Not a layout effect: the router sets its own position in one of those.
  useEffect(() => {
    let width = innerWidth;
    let restoredY = -1;
    let timer: ReturnType<typeof setTimeout> | undefined;
    function restore() {
      goTo(place.current);
      width = innerWidth;
      restoredY = scrollY;
      pageHeight.current = document.body.scrollHeight;
    }
    function recordPlace({ type, target }: Event) {
      // Turning the phone moves the page, and the gate hides it. Neither is the visitor's scrolling.
      if (width !== innerWidth || !document.getElementById(GRID_ANCHOR)?.offsetWidth) return;
      const hasMoved = type === "click" || scrollY !== restoredY;
      place.current = {
        anchor: hasMoved ? findAnchor(target, tileCount()) : place.current.anchor,
        rowsX: rows().map((row) => row.scrollLeft),
      };
      if (hasMoved) restoredY = -1;
      clearTimeout(timer);
      if (type === "click") write();
      else timer = setTimeout(write, WRITE_AFTER_MS);
    }
    if (restored) restore();
    const stop = new AbortController();
    const options = { capture: true, signal: stop.signal };
    for (const type of ["scroll", "click"]) addEventListener(type, recordPlace, options);
    addEventListener("resize", () => width !== innerWidth && restore(), options);
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [restored]);

  // After Back, the page's new data may have an ad more or fewer above the visitor.
  useLayoutEffect(() => {
    if (pageHeight.current && pageHeight.current !== document.body.scrollHeight) goTo(place.current);
  }, [loaded]);

  return [view, setView, restored] as const;
}
