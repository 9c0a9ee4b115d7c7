import {
  memo,
  startTransition,
  useEffect,
  useRef,
  useState,
  type CSSProperties,
  type ReactNode,
} from "react";
import { GRID_AD_EVERY_TILES, GRID_PAGE_SIZE } from "~/lib/constants";
import { changeSearch } from "~/lib/http/search-params";
import type { Place } from "../portal";
import { PageAd } from "../slots/PageAd";
import { GameTile, TileList } from "./GameTile";
import styles from "./GameTile.module.css";
import type { GridView } from "./grid-view";
import type { Restored } from "./kept-grid";

const EAGER_TILES = 6;
/** As in SiteFrame's CSS. */
const PHONE_COLUMNS = 3;
/** After Back, the first paint has the rows within this many tiles of the visitor's place: a phone's screen. */
const FIRST_REACH = 9;

/** Outlives the grid, so that after Back the same ads aren't counted as new showings. */
const placesOfDraw = new WeakMap<Place[], Place[]>();

/** Each place in the grid is a showing of its own, though the few drawn ads take turns. */
function placeAfter(drawn: Place[], tilesBefore: number) {
  const index = (tilesBefore - GRID_PAGE_SIZE) / GRID_AD_EVERY_TILES;
  const place = drawn[index % drawn.length];
  if (!place) return undefined;
  const byIndex = placesOfDraw.get(drawn) ?? [];
  placesOfDraw.set(drawn, byIndex);
  return (byIndex[index] ??=
    place.adId === undefined ? { ...place } : { ...place, link: `${place.link}-${index}` });
}

interface TilesProps {
  view: GridView;
  gridAds: Place[];
  hasAds: boolean;
  restored?: Restored;
}

/** The same for a whole row on a phone, so that a spacer never starts in the middle of one. */
function isOnFirstScreen(index: number, count: number, place: Restored) {
  const row = Math.floor(index / PHONE_COLUMNS);
  const isNear = Math.abs((row + 0.5) * PHONE_COLUMNS - place.depth * count) <= FIRST_REACH;
  return isNear || row === Math.floor(place.index / PHONE_COLUMNS);
}

/** Which of a list's pages of tiles have been within a screen's height of the screen. */
function usePagesSeen(isWatching: boolean, count: number) {
  const list = useRef<HTMLUListElement>(null);
  const [pages, setPages] = useState<number[]>([]);
  useEffect(() => {
    if (!isWatching) return;
    function look() {
      const box = list.current?.getBoundingClientRect();
      if (!box?.height) return;
      const pageAt = (y: number) => Math.floor((((y - box.top) / box.height) * count) / GRID_PAGE_SIZE);
      const first = pageAt(-innerHeight);
      const near = Array.from({ length: pageAt(2 * innerHeight) - first + 1 }, (_, n) => first + n);
      const added = near.filter((page) => !pages.includes(page));
      if (added.length > 0) startTransition(() => setPages([...pages, ...added]));
    }
    // By then the page is back at the visitor's place.
    const frame = requestAnimationFrame(look);
    const stop = new AbortController();
    for (const type of ["scroll", "resize"]) addEventListener(type, look, { signal: stop.signal });
    return () => {
      stop.abort();
      cancelAnimationFrame(frame);
    };
  }, [isWatching, count, pages]);
  return { list, pages };
}

/**
 * Hundreds of tiles take a cheap phone seconds. So this is memoised, and after Back a tile is drawn only once the visitor
 * comes near it. Until then a spacer takes the room of each run of rows, or in a wide window an empty box that of each tile.
 */
export const Tiles = memo(function Tiles({
  view: { term, skipped, listing },
  gridAds,
  hasAds,
  restored,
}: TilesProps) {
  const { tiles } = listing;
  // A game's link carries the search, so that 'Geri' can return to it without scripts.
  const search = changeSearch("", { q: term });
  const isRestored = restored !== undefined;
  const { list, pages } = usePagesSeen(isRestored, tiles.length);

  const adItem = (place: Place | undefined, isFilled = true) =>
    place?.adId === undefined
      ? []
      : [
          <li key={place.link} className={styles.adPlace}>
            {isFilled && hasAds && <PageAd showing={place} />}
          </li>,
        ];
  // A grid that is too short to reach its first place has it after the last tile.
  const isShort = !term && !skipped && listing.total < GRID_PAGE_SIZE;
  const placeAt = (tilesBefore: number) =>
    term
      ? undefined
      : placeAfter(gridAds, isShort && tilesBefore === tiles.length ? GRID_PAGE_SIZE : skipped + tilesBefore);

  const items: ReactNode[] = [];
  let undrawn = { tiles: 0, ads: 0 };
  function addSpacer(before: number) {
    if (undrawn.tiles === 0) return;
    const style = { "--rows": Math.ceil(undrawn.tiles / PHONE_COLUMNS), "--ads": undrawn.ads };
    items.push(<li key={`spacer ${before}`} className={styles.spacer} style={style as CSSProperties} />);
    undrawn = { tiles: 0, ads: 0 };
  }

  for (const [index, tile] of tiles.entries()) {
    const isEager = restored ? isOnFirstScreen(index, tiles.length, restored) : index < EAGER_TILES;
    const isFilled = !restored || isEager || pages.includes(Math.floor(index / GRID_PAGE_SIZE));
    const place = placeAt(index + 1);
    if (isFilled) {
      addSpacer(index);
      const emptySlot = hasAds && place?.adId === undefined ? place : undefined;
      items.push(
        <GameTile
          key={tile.id}
          tile={tile}
          index={index}
          search={search}
          eager={isEager}
          emptySlot={emptySlot}
        />,
        ...adItem(place),
      );
    } else if (restored.isNarrow) {
      undrawn.tiles++;
      if (place?.adId !== undefined) undrawn.ads++;
    } else {
      items.push(
        <li key={tile.id} className={styles.emptyBox} data-index={index} />,
        ...adItem(place, false),
      );
    }
  }
  addSpacer(tiles.length);
  if (tiles.length === 0 && isShort) items.push(...adItem(placeAt(0)));
  if (items.length === 0) return null;
  return (
    <TileList ref={list} className={styles.grid} data-restored={isRestored || undefined}>
      {items}
    </TileList>
  );
});
