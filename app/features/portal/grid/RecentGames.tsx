import { useLayoutEffect, useRef } from "react";
import { REFRESH_DELAY_MS } from "~/lib/constants";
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
    games.slice(0, MAX_RECENT_GAMES).map(({ id, title, covers, isAway }) => ({ id, title, covers, isAway })),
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
    async function refresh() {
      const ids = recentGames().map(({ id }) => id);
      const tiles = await fetchTilesOf(ids, stop.signal);
      const shown = recentGames();
      const updated = (game: Played) => tiles.find(({ id }) => id === game.id) ?? { ...game, isAway: true };
      if (ids.length > 0) saveRecent(shown.map(updated));
      if (JSON.stringify(recentGames()) !== JSON.stringify(shown)) show();
    }
    if (!list.current?.firstChild) show();
    setTimeout(() => void refresh().catch(() => {}), REFRESH_DELAY_MS);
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
