// Fills 'Son Oynadıklarım' before the first paint, so that the page doesn't jump.
import { fillRecentList, RECENT_GAMES_KEY } from "./recent-list";

try {
  const list = document.currentScript?.previousSibling as HTMLElement;
  fillRecentList(list, JSON.parse(localStorage[RECENT_GAMES_KEY]));
} catch {
  // Nothing has been played, or storage is blocked or holds something else. RecentGames tries again.
}
