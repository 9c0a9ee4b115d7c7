import { readStored, store } from "~/lib/storage";
import { MAX_RECENT_GAMES } from "./game";

const KEY = "recentGames";

/** The ids of the games played last on this phone, the latest first. */
export function recentGameIds(): string[] {
  const stored = readStored("localStorage", KEY);
  return Array.isArray(stored) ? stored : [];
}

export const rememberPlayed = (id: string) =>
  store("localStorage", KEY, [...new Set([id, ...recentGameIds()])].slice(0, MAX_RECENT_GAMES));
