import { pathOf } from "~/lib/http/paths";
import { fetchJson } from "../network";

const FRESH_FOR_MS = 3000;

let latest: { id: string; at: number; data: Promise<unknown> } | undefined;

const isFresh = (id: string) => latest?.id === id && Date.now() - latest.at < FRESH_FOR_MS;

/** Starts fetching a game's page as the finger lands. Safari ignores the router's `<link rel="prefetch">`. */
export function prefetchGame(id: string) {
  if (isFresh(id)) return;
  latest = { id, at: Date.now(), data: fetchJson(pathOf("gameData", id)).catch(() => undefined) };
}

/** Returns the prefetched page once. If the prefetch failed, returns nothing, and the loader reports the error. */
export async function takePrefetchedGame(id: string) {
  const data = isFresh(id) ? latest?.data : undefined;
  latest = undefined;
  return data;
}
