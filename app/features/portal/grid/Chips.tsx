import { useNavigate } from "react-router";
import { pathOf } from "~/lib/http/paths";
import styles from "./Chips.module.css";
import { opensHere } from "./GameTile";

export interface Chip {
  slug: string;
  name: string;
}

/** Links to categories. On a category's own page, the first leads back to all games, and the second is its own. */
export function Chips({ chips, current, asRow }: { chips: Chip[]; current?: string; asRow?: boolean }) {
  const navigate = useNavigate();
  const own = current && pathOf("category", current);
  const links = chips
    .map(({ slug, name }) => [pathOf("category", slug), name])
    .sort(([a], [b]) => Number(b === own) - Number(a === own));
  if (current) links.unshift([pathOf("home"), "Tüm Oyunlar"]);
  if (links.length === 0) return null;
  return (
    <nav aria-label="Kategoriler" className={asRow ? styles.row : styles.chips}>
      {links.map(([path = "", name]) => (
        // Plain links, like the tiles: the router's own are slow to render.
        <a
          key={path}
          href={path}
          aria-current={path === own ? "page" : undefined}
          onClick={(event) => opensHere(event) && path !== own && void navigate(path)}
        >
          {name}
        </a>
      ))}
    </nav>
  );
}
