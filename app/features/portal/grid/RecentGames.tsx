import { useLayoutEffect, useRef } from "react";
import { pathOf } from "~/lib/http/paths";
import { readStored, store } from "~/lib/runtime/storage";
import { InlineScript } from "~/ui/InlineScript";
import { fetchTilesOf } from "../network";
import { TileList } from "./GameTile";
import styles from "./GameTile.module.css";
import fillEarly from "./recent-games.inline?code";
import { fillRecentList, RECENT_GAMES_KEY, type Played } from "./recent-list";

const MAX_RECENT_GAMES = 24;

/** The games played last on this phone, the latest first. */
function recentGames(): Played[] {
  const stored = readStored("localStorage", RECENT_GAMES_KEY);
  return Array.isArray(stored) ? stored.filter((game) => game?.id) : [];
}

const saveRecent = (games: Played[]) =>
  store(
    "localStorage",
    RECENT_GAMES_KEY,
    games.slice(0, MAX_RECENT_GAMES).map(({ id, title, covers }) => ({ id, title, covers })),
  );

export const recordPlayed = (game: Played) =>
  saveRecent([game, ...recentGames().filter(({ id }) => id !== game.id)]);

/** Tells React to leave the list's children alone. */
const NOTHING = { __html: "" };

/** Takes no room until this browser has played a game. The list is in the browser's storage only. */
export function RecentGames() {
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    const stop = new AbortController();
    const show = () => list.current && fillRecentList(list.current, recentGames());
    const ids = recentGames().map(({ id }) => id);
    if (!list.current?.firstChild) show();
    fetchTilesOf(ids, stop.signal).then(
      (tiles) => {
        const shown = JSON.stringify(recentGames());
        if (ids.length > 0) saveRecent(tiles);
        if (JSON.stringify(recentGames()) !== shown) show();
      },
      () => {},
    );
    // The browser can keep the whole page for Back.
    addEventListener("pageshow", ({ persisted }) => persisted && show(), { signal: stop.signal });
    return () => stop.abort();
  }, []);
  return (
    <section className={styles.recent}>
      <h2>Son Oynadıklarım</h2>
      <TileList
        ref={list}
        data-path={pathOf("game")}
        suppressHydrationWarning
        dangerouslySetInnerHTML={NOTHING}
      />
      <InlineScript code={fillEarly} />
    </section>
  );
}
