import { pathOf } from "~/lib/http/paths";
import { fetchJson } from "../network";

const FRESH_FOR_MS = 3000;

/** As much of a game's page as is needed here. */
interface Page {
  game: { iframeUrl: string };
}

let latest: { id: string; at: number; data: Promise<Page | undefined> } | undefined;

const isFresh = (id: string) => latest?.id === id && Date.now() - latest.at < FRESH_FOR_MS;

/** Not React's `preconnect`, which asks once for each host, although an unused connection is soon closed. */
function connectToHost(page: Page) {
  const href = new URL(page.game.iframeUrl).origin;
  document.querySelector("link[rel=preconnect]")?.remove();
  document.head.append(Object.assign(document.createElement("link"), { rel: "preconnect", href }));
  return page;
}

/** Starts fetching a game's page as the finger lands. Safari ignores the router's `<link rel="prefetch">`. */
export function prefetchGame(id: string) {
  if (isFresh(id)) return;
  const data = fetchJson<Page>(pathOf("gameData", id)).then(connectToHost);
  latest = { id, at: Date.now(), data: data.catch(() => undefined) };
}

/** Returns the prefetched page once. If the prefetch failed, returns nothing, and the loader reports the error. */
export async function takePrefetchedGame(id: string) {
  const data = isFresh(id) ? latest?.data : undefined;
  latest = undefined;
  return data;
}
