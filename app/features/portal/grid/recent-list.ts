// Shared by RecentGames and its inline script, so it doesn't use React.
import type { Tile } from "./grid-view";

export const RECENT_GAMES_KEY = "recentGames";

export interface Played extends Pick<Tile, "id" | "title" | "covers"> {
  /** It was closed, hidden or deleted when last asked about. It keeps its place, in case it comes back. */
  isAway?: boolean;
}

function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  properties?: Partial<HTMLElementTagNameMap[Tag]>,
) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** The list has the start of a game's address in `data-path`. */
export function fillRecentList(list: HTMLElement, games: Played[]) {
  list.replaceChildren();
  for (const { id, title, covers } of games.filter((game) => game.id && !game.isAway)) {
    const link = add(add(list, "li"), "a", { href: list.dataset.path + id, translate: false });
    link.dataset.game = id;
    const cover = add(link, "i", { textContent: [...title][0], ariaHidden: "true" });
    if (covers[0]) add(cover, "img", { alt: "", loading: "lazy", src: covers[0] });
    add(link, "span", { textContent: title });
  }
}
