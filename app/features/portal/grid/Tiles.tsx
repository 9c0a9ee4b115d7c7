import { memo, startTransition, useEffect, useState } from "react";
import { GRID_AD_EVERY_TILES, GRID_PAGE_SIZE } from "~/lib/constants";
import { changeSearch } from "~/lib/search-params";
import { useHydrated } from "~/ui/use-browser-value";
import type { Showing } from "../portal";
import { PageAd } from "../slots/PageAd";
import { GameTile, TileGrid } from "./GameTile";
import styles from "./GameTile.module.css";
import type { GridView } from "./grid-view";

const EAGER_TILES = 6;
/** On each side of the visitor's place. */
const TILES_PER_STEP = 15;

/** Outlives the grid, so that the same draw after Back is the same showings. */
const showingsOfDraw = new WeakMap<Showing[], Showing[]>();

/** Each place in the grid is a showing of its own, though the few drawn ads take turns. */
function adAfter(drawn: Showing[], tilesBefore: number) {
  const place = (tilesBefore - GRID_PAGE_SIZE) / GRID_AD_EVERY_TILES;
  const ad = drawn[place % drawn.length];
  if (!ad) return undefined;
  const byPlace = showingsOfDraw.get(drawn) ?? [];
  showingsOfDraw.set(drawn, byPlace);
  return (byPlace[place] ??= { ...ad, link: `${ad.link}-${place}` });
}

interface TilesProps {
  view: GridView;
  gridAds: Showing[];
  /** Where in the page the visitor has come back to, from 0 to 1. */
  restoredDepth?: number;
}

/**
 * Hundreds of tiles take a cheap phone seconds. So this is memoised, and after Back it starts as empty boxes of the
 * right size, which are filled outwards from the visitor's place.
 */
export const Tiles = memo(function Tiles({
  view: { term, skipped, listing },
  gridAds,
  restoredDepth,
}: TilesProps) {
  const { tiles } = listing;
  // Until scripts can remember the search for 'Geri', the links carry it.
  const search = useHydrated() ? "" : changeSearch("", { q: term });
  const isRestored = restoredDepth !== undefined;
  const [reach, setReach] = useState(TILES_PER_STEP);
  useEffect(() => {
    if (isRestored && reach < Infinity)
      startTransition(() => setReach(reach < tiles.length ? reach + TILES_PER_STEP : Infinity));
  }, [isRestored, reach, tiles.length]);

  if (tiles.length === 0) return null;
  return (
    <TileGrid still={isRestored}>
      {tiles.flatMap((tile, index) => {
        const isFilled = !isRestored || Math.abs(index - restoredDepth * tiles.length) <= reach;
        const item = isFilled ? (
          <GameTile key={tile.id} tile={tile} search={search} eager={index < EAGER_TILES} />
        ) : (
          <li key={tile.id} className={styles.emptyBox} />
        );
        const ad = !term && adAfter(gridAds, skipped + index + 1);
        return ad
          ? [
              item,
              <li key={ad.link} className={styles.adPlace}>
                {isFilled && <PageAd showing={ad} />}
              </li>,
            ]
          : item;
      })}
    </TileGrid>
  );
});
