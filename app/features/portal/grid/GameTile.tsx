import type { ReactNode } from "react";
import { Link } from "react-router";
import { Cover } from "~/features/games/Cover";
import { Icon, ICONS } from "~/ui/Icon";
import { prefetchGame } from "../game/prefetch";
import { pathOf } from "../paths";
import styles from "./GameTile.module.css";
import type { Tile } from "./grid-view";

/** As a link's state, which a reload keeps: the visitor came from one of our own pages. */
export const FROM_TILE = "tile";

export function GameTile({ tile, eager }: { tile: Tile; eager?: boolean }) {
  return (
    <li className={styles.tile}>
      <Link
        to={pathOf("game", tile.id)}
        state={FROM_TILE}
        discover="none"
        onPointerDown={() => prefetchGame(tile.id)}
      >
        <Cover title={tile.title} covers={tile.covers} eager={eager} />
        <span className={styles.title}>
          <span>{tile.title}</span>
        </span>
        {tile.isFavorite && (
          <span className={styles.star} title="Popüler">
            <Icon path={ICONS.star} size={13} filled />
          </span>
        )}
      </Link>
    </li>
  );
}

/** `still` leaves out the staggered entrance, for tiles that the visitor has seen already. */
export function TileGrid({ still, children }: { still?: boolean; children: ReactNode }) {
  return <ul className={`${styles.grid} ${still ? "" : styles.staggered}`}>{children}</ul>;
}

const EAGER_FAVORITES = 4;

export function TileSection({ title, tiles, asRow }: { title: string; tiles: Tile[]; asRow?: boolean }) {
  if (tiles.length === 0) return null;
  const items = tiles.map((tile, index) => (
    <GameTile key={tile.id} tile={tile} eager={asRow && index < EAGER_FAVORITES} />
  ));
  return (
    <section className={styles.section}>
      <h2>{title}</h2>
      {asRow ? (
        <ul className={styles.row} data-favorites>
          {items}
        </ul>
      ) : (
        <TileGrid>{items}</TileGrid>
      )}
    </section>
  );
}
