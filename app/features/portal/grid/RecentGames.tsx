import { useLayoutEffect, useRef } from "react";
import { pathOf } from "~/lib/http/paths";
import { readStored, store } from "~/lib/runtime/storage";
import { InlineScript } from "~/ui/InlineScript";
import { fetchTilesOf } from "../network";
import { TileList } from "./GameTile";
import type { Tile } from "./grid-view";
import styles from "./RecentGames.module.css";

const KEY = "recentGames";
const MAX_RECENT_GAMES = 24;

type Played = Pick<Tile, "id" | "title" | "covers">;

/** The games played last on this phone, the latest first. */
function recentGames(): Played[] {
  const stored = readStored("localStorage", KEY);
  return Array.isArray(stored) ? stored.filter((game) => game?.id) : [];
}

const remember = (games: Played[]) =>
  store(
    "localStorage",
    KEY,
    games.slice(0, MAX_RECENT_GAMES).map(({ id, title, covers }) => ({ id, title, covers })),
  );

export const rememberPlayed = (game: Played) =>
  remember([game, ...recentGames().filter(({ id }) => id !== game.id)]);

/** Also runs inline, before the first paint, so it uses neither React nor anything else outside itself. */
function fill(list: Element, games: Played[], gamePath: string) {
  list.replaceChildren();
  for (const { id, title, covers } of games.filter((game) => game.id)) {
    const add = (parent: Element, tag: string, properties = {}) =>
      parent.appendChild(Object.assign(document.createElement(tag), properties));
    const link = add(add(list, "li"), "a", { href: gamePath + id, translate: false });
    link.dataset.game = id;
    const cover = add(link, "i", { textContent: [...title][0], ariaHidden: "true" });
    if (covers[0]) add(cover, "img", { alt: "", loading: "lazy", src: covers[0] });
    add(link, "span", { textContent: title });
  }
}

const fillEarly = () =>
  `try{(${fill})(document.currentScript.previousSibling,JSON.parse(localStorage.${KEY}),"${pathOf("game")}")}catch{}`;

/** Tells React to leave the list's children alone. */
const NOTHING = { __html: "" };

/** Takes no room until this browser has played a game. The server knows nothing of them. */
export function RecentGames() {
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    const stop = new AbortController();
    const show = () => list.current && fill(list.current, recentGames(), pathOf("game"));
    const ids = recentGames().map(({ id }) => id);
    if (!list.current?.firstChild) show();
    fetchTilesOf(ids, stop.signal).then(
      (tiles) => {
        const shown = JSON.stringify(recentGames());
        if (ids.length > 0) remember(tiles);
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
      <TileList ref={list} suppressHydrationWarning dangerouslySetInnerHTML={NOTHING} />
      <InlineScript code={import.meta.env.SSR && fillEarly()} />
    </section>
  );
}
