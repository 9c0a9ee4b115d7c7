import { memo, startTransition, useEffect, useRef, useState } from "react";
import { GRID_AD_EVERY_TILES, GRID_PAGE_SIZE } from "~/lib/constants";
import { changeSearch } from "~/lib/http/search-params";
import type { Place } from "../portal";
import { PageAd } from "../slots/PageAd";
import { GameTile, TileList } from "./GameTile";
import styles from "./GameTile.module.css";
import type { GridView } from "./grid-view";

const EAGER_TILES = 6;
/** After Back, the first paint has this many tiles on each side of the visitor's place: a phone's screen. */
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
  /** Where in the grid the visitor has come back to, from 0 to 1. */
  restoredDepth?: number;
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
 * Hundreds of tiles take a cheap phone seconds. So this is memoised, and after Back it consists of empty boxes of the
 * right size, which are filled as the visitor comes near them.
 */
export const Tiles = memo(function Tiles({
  view: { term, skipped, listing },
  gridAds,
  restoredDepth,
}: TilesProps) {
  const { tiles } = listing;
  // A game's link carries the search, so that 'Geri' can return to it without scripts.
  const search = changeSearch("", { q: term });
  const isRestored = restoredDepth !== undefined;
  const { list, pages } = usePagesSeen(isRestored, tiles.length);

  const adItem = (place: Place | undefined, isFilled = true) =>
    place?.adId === undefined
      ? []
      : [
          <li key={place.link} className={styles.adPlace}>
            {isFilled && <PageAd showing={place} />}
          </li>,
        ];
  // A grid that is too short to reach its first place has it after the last tile.
  const isShort = !term && !skipped && listing.total < GRID_PAGE_SIZE;
  const placeAt = (tilesBefore: number) =>
    term
      ? undefined
      : placeAfter(gridAds, isShort && tilesBefore === tiles.length ? GRID_PAGE_SIZE : skipped + tilesBefore);

  const items = tiles.flatMap((tile, index) => {
    const isOnFirstScreen = isRestored
      ? Math.abs(index - restoredDepth * tiles.length) <= FIRST_REACH
      : index < EAGER_TILES;
    const isFilled = !isRestored || isOnFirstScreen || pages.includes(Math.floor(index / GRID_PAGE_SIZE));
    const place = placeAt(index + 1);
    const item = isFilled ? (
      <GameTile
        key={tile.id}
        tile={tile}
        search={search}
        eager={isOnFirstScreen}
        emptySlot={place?.adId === undefined ? place : undefined}
      />
    ) : (
      <li key={tile.id} className={styles.emptyBox} />
    );
    return [item, ...adItem(place, isFilled)];
  });
  if (tiles.length === 0 && isShort) items.push(...adItem(placeAt(0)));
  if (items.length === 0) return null;
  return (
    <TileList ref={list} className={styles.grid} data-restored={isRestored || undefined}>
      {items}
    </TileList>
  );
});
