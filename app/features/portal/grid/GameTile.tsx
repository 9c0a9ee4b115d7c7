import { memo, type ComponentProps, type MouseEvent, type ReactNode } from "react";
import { useNavigate } from "react-router";
import { Cover } from "~/features/games/Cover";
import { pathOf } from "~/lib/http/paths";
import { Icon, ICONS } from "~/ui/Icon";
import { prefetchGame } from "../game/prefetch";
import type { EmptySlot } from "../portal";
import { EmptySlotCounter } from "../slots/PageAd";
import styles from "./GameTile.module.css";
import type { Tile } from "./grid-view";

/**
 * A title too long for one line is broken so that its end fits the second. The first is then cut where it has to
 * be, which leaves what tells the games of one series apart.
 */
export const linesOf = (title: string) =>
  (title.length > 13 && /^(.{1,13} |.+? )(?![-–] )(.{1,13}|\S+)$/.exec(title)?.slice(1)) || [title];

interface GameTileProps {
  tile: Tile;
  search?: string;
  eager?: boolean;
  /** An ad could have followed this tile. */
  emptySlot?: EmptySlot;
}

/** A plain link, which its list opens through the router: hundreds of the router's own would slow every navigation. */
export const GameTile = memo(function GameTile({ tile, search = "", eager, emptySlot }: GameTileProps) {
  return (
    <li className={styles.tile}>
      <a href={pathOf("game", tile.id) + search} data-game={tile.id}>
        <Cover title={tile.title} covers={tile.covers} eager={eager} />
        <span className={styles.title} translate="no">
          {linesOf(tile.title).map((line, index) => (
            <span key={index}>{line}</span>
          ))}
        </span>
        {tile.isFavorite && (
          <span className={styles.star} title="Popüler">
            <Icon path={ICONS.star} size={13} filled />
          </span>
        )}
      </a>
      {emptySlot && <EmptySlotCounter emptySlot={emptySlot} />}
    </li>
  );
});

const gameAt = ({ target }: MouseEvent) =>
  (target as Element).closest<HTMLElement>("a[data-game]")?.dataset.game;

/** Takes a click on a plain link over for the router, unless a key asks for another tab. */
export function opensHere(event: MouseEvent) {
  if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return false;
  event.preventDefault();
  return true;
}

export function TileList(props: ComponentProps<"ul">) {
  const navigate = useNavigate();
  return (
    <ul
      {...props}
      onPointerDown={(event) => {
        const id = gameAt(event);
        if (id) prefetchGame(id);
      }}
      onClick={(event) => {
        const id = gameAt(event);
        if (id && opensHere(event)) void navigate(pathOf("game", id));
      }}
    />
  );
}

/** `still` leaves out the staggered entrance, for tiles that the visitor has seen already. */
export function TileGrid({ still, children }: { still?: boolean; children: ReactNode }) {
  return <TileList className={`${styles.grid} ${still ? "" : styles.staggered}`}>{children}</TileList>;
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
        <TileList className={styles.row} data-favorites>
          {items}
        </TileList>
      ) : (
        <TileGrid>{items}</TileGrid>
      )}
    </section>
  );
}
