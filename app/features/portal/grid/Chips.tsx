import { useNavigate } from "react-router";
import styles from "./Chips.module.css";
import { interceptClick } from "./GameTile";

export interface Chip {
  path: string;
  name: string;
}

interface ChipsProps {
  chips: Chip[];
  label?: string;
  /** The path of the page that is shown. */
  current?: string;
  /** The query of the grid's order, which the links keep. */
  search?: string;
  asRow?: boolean;
}

/** Links to categories or providers. */
export function Chips({ chips, label = "Kategoriler", current, search = "", asRow }: ChipsProps) {
  const navigate = useNavigate();
  if (chips.length === 0) return null;
  return (
    <nav aria-label={label} className={asRow ? styles.row : styles.chips}>
      {chips.map(({ path, name }) => (
        // Plain links, like the tiles: the router's own are slow to render.
        <a
          key={path}
          href={path + search}
          rel={search ? "nofollow" : undefined}
          aria-current={path === current ? "page" : undefined}
          onClick={(event) => interceptClick(event) && path !== current && void navigate(path + search)}
        >
          {name}
        </a>
      ))}
    </nav>
  );
}
