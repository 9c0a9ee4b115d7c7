import type { ReactNode } from "react";
import { Link } from "react-router";
import { Screen } from "~/ui/Panel";
import {
  CATEGORIES_PATH,
  LIBRARY_PATH,
  OLD_ADDRESSES_PATH,
  PANEL_LABELS,
  POPULAR_PATH,
} from "~/ui/panel/panel";
import { GAME_LABELS } from "../game";
import styles from "./Library.module.css";

export const OLD_ADDRESSES_TITLE = "Eski Adresler";

const TABS = [
  [LIBRARY_PATH, "Liste"],
  [CATEGORIES_PATH, GAME_LABELS.categories],
  [POPULAR_PATH, "Popüler"],
  [OLD_ADDRESSES_PATH, OLD_ADDRESSES_TITLE],
];

/** The frame of each of the four screens under 'Oyunlar'. */
export function LibraryScreen({ path, children }: { path: string; children: ReactNode }) {
  return (
    <Screen title={PANEL_LABELS.games}>
      <nav className={styles.tabs} aria-label="Oyunlar bölümleri">
        {TABS.map(([to = "", label]) => (
          <Link key={to} to={to} aria-current={to === path ? "page" : undefined}>
            {label}
          </Link>
        ))}
      </nav>
      {children}
    </Screen>
  );
}
