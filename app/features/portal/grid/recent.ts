import { readStored, store } from "~/lib/storage";

const KEY = "recentGames";
export const MAX_RECENT_GAMES = 24;

/** The ids of the games played last on this phone, the latest first. */
export function recentGameIds(): string[] {
  const stored = readStored("localStorage", KEY);
  return Array.isArray(stored) ? stored : [];
}

export const rememberPlayed = (id: string) =>
  store("localStorage", KEY, [...new Set([id, ...recentGameIds()])].slice(0, MAX_RECENT_GAMES));
