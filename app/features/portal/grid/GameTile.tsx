import { memo, type ComponentProps, type MouseEvent } from "react";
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
 * Splits a long title so that its end fits on the second line. Only the first line is then cut off, so the games of a
 * series stay distinguishable.
 */
export const linesOf = (title: string) =>
  (title.length > 13 && /^(.{1,13} |.+? )(?![-–] )(.{1,13}|\S+)$/.exec(title)?.slice(1)) || [title];

interface GameTileProps {
  tile: Tile;
  /** Its place in the grid, by which kept-grid.ts finds it. */
  index?: number;
  search?: string;
  eager?: boolean;
  /** Set if an ad slot follows this tile and has no ad. */
  emptySlot?: EmptySlot;
}

/** A plain link, which its list opens through the router: hundreds of the router's own would slow every navigation. */
export const GameTile = memo(function GameTile({
  tile,
  index,
  search = "",
  eager,
  emptySlot,
}: GameTileProps) {
  return (
    <li className={styles.tile} data-index={index} data-eager={eager || undefined}>
      <a href={pathOf("game", tile.id) + search} data-game={tile.id}>
        <Cover title={tile.title} covers={tile.covers} eager={eager} />
        <span className={styles.title} translate="no">
          {linesOf(tile.title).map((line, number) => (
            <span key={number}>{line}</span>
          ))}
        </span>
        {tile.isNew && <span className={styles.new}>Yeni</span>}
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

/** Cancels a click on a plain link and returns true, unless a modifier key asks for another tab. */
export function interceptClick(event: MouseEvent) {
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
        if (id && interceptClick(event)) void navigate(pathOf("game", id));
      }}
    />
  );
}

const EAGER_FAVORITES = 4;

export function TileSection({ title, tiles, asRow }: { title: string; tiles: Tile[]; asRow?: boolean }) {
  if (tiles.length === 0) return null;
  return (
    <section className={styles.section}>
      <h2>{title}</h2>
      <TileList className={asRow ? styles.row : styles.grid} data-favorites={asRow}>
        {tiles.map((tile, index) => (
          <GameTile key={tile.id} tile={tile} eager={asRow && index < EAGER_FAVORITES} />
        ))}
      </TileList>
    </section>
  );
}
