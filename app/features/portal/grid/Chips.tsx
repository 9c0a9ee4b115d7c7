import { useNavigate } from "react-router";
import { pathOf } from "~/lib/http/paths";
import styles from "./Chips.module.css";
import { interceptClick } from "./GameTile";

export interface Chip {
  slug: string;
  name: string;
}

/** Links to categories. On a category's own page, the first leads to all games, and the current category comes second. */
export function Chips({ chips, current, asRow }: { chips: Chip[]; current?: string; asRow?: boolean }) {
  const navigate = useNavigate();
  const currentPath = current && pathOf("category", current);
  const links = chips
    .map(({ slug, name }) => [pathOf("category", slug), name])
    .sort(([a], [b]) => Number(b === currentPath) - Number(a === currentPath));
  if (current) links.unshift([pathOf("home"), "Tüm Oyunlar"]);
  if (links.length === 0) return null;
  return (
    <nav aria-label="Kategoriler" className={asRow ? styles.row : styles.chips}>
      {links.map(([path = "", name]) => (
        // Plain links, like the tiles: the router's own are slow to render.
        <a
          key={path}
          href={path}
          aria-current={path === currentPath ? "page" : undefined}
          onClick={(event) => interceptClick(event) && path !== currentPath && void navigate(path)}
        >
          {name}
        </a>
      ))}
    </nav>
  );
}
