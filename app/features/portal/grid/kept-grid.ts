// A grid's tiles and the visitor's place in it are kept in the browser's history entry, so that Back restores them.
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useLocation } from "react-router";
import { NAVBAR_HEIGHT_PX } from "~/lib/constants";
import { useBrowserValue } from "~/ui/use-browser-value";
import { navigationType } from "../record-arrival";
import { GRID_ANCHOR, type GridView } from "./grid-view";

/** One item of the grid, and where on the screen it was. A scroll offset would be wrong after the phone has been turned. */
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

/** Safari refuses more than a hundred writes to its history in a short time. */
const WRITE_AFTER_MS = 300;

/** Every list that might scroll sideways, so that a new one needs no mark. */
const rows = () => [...document.querySelectorAll("main :is(ul, nav)")];
const gridList = () => document.querySelector(`#${GRID_ANCHOR} > ul`);

/** The item that was tapped, or else the one near the middle of the screen. */
function findAnchor(target?: EventTarget | null): Anchor | undefined {
  const list = gridList();
  if (!list || !scrollY) return undefined;
  const items = [...list.children];
  const box = list.getBoundingClientRect();
  const depth = Math.min(1, Math.max(0, (innerHeight / 2 - box.top) / box.height));
  const tapped = items.find((item) => target instanceof Element && item.contains(target));
  const item = tapped ?? items[Math.floor(depth * items.length)] ?? list.lastElementChild ?? list;
  const isAboveGrid = !tapped && box.top > Math.min(scrollY, innerHeight / 2);
  return {
    index: items.indexOf(item),
    depth,
    top: item.getBoundingClientRect().top,
    windowWidth: innerWidth,
    pageY: isAboveGrid ? scrollY : undefined,
  };
}

function goTo({ anchor, rowsX }: Position) {
  rows().forEach((row, index) => rowsX?.[index] && row.scrollTo(rowsX[index], 0));
  const box = anchor && gridList()?.children[anchor.index]?.getBoundingClientRect();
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

/** Returns the view, its setter and, if the view was restored, the visitor's depth in it from 0 to 1. */
export function useKeptGrid(loaded: GridView) {
  const { key } = useLocation();
  const [found] = useState(findKept);
  // The first render in the browser has to match the server's.
  const kept = useBrowserValue(() => found, undefined);
  const [changed, setView] = useState<GridView>();
  const view = changed ?? kept?.view ?? loaded;
  const place = useRef<Position>({ anchor: found?.anchor, rowsX: found?.rowsX });

  const write = useEffectEvent(() => {
    // After Back, the browser is at another history entry before this grid unmounts.
    if ((history.state?.key ?? "default") === key)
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
    }
    function recordPlace({ type, target }: Event) {
      // Turning the phone moves the page, and the gate hides it. Neither is the visitor's scrolling.
      if (width !== innerWidth || !document.getElementById(GRID_ANCHOR)?.offsetWidth) return;
      const hasMoved = type === "click" || scrollY !== restoredY;
      place.current = {
        anchor: hasMoved ? findAnchor(target) : place.current.anchor,
        rowsX: rows().map((row) => row.scrollLeft),
      };
      if (hasMoved) restoredY = -1;
      clearTimeout(timer);
      if (type === "click") write();
      else timer = setTimeout(write, WRITE_AFTER_MS);
    }
    if (kept) restore();
    const stop = new AbortController();
    const options = { capture: true, signal: stop.signal };
    for (const type of ["scroll", "click"]) addEventListener(type, recordPlace, options);
    addEventListener("resize", () => width !== innerWidth && restore(), options);
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [kept]);

  return [view, setView, kept && (kept.anchor?.depth ?? 0)] as const;
}
