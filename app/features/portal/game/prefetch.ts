import { pathOf } from "~/lib/http/paths";
import { fetchJson } from "../network";

const FRESH_FOR_MS = 3000;
/** A browser or the host soon closes a connection that isn't used. */
const CONNECTED_FOR_MS = 5000;

/** As much of a game's page as is needed here. */
interface Page {
  game: { iframeUrl: string };
}

let latest: { id: string; at: number; data: Promise<Page | undefined> } | undefined;
let connected: { origin: string; at: number } | undefined;

const isFresh = (id: string) => latest?.id === id && Date.now() - latest.at < FRESH_FOR_MS;

/**
 * Chromium keeps the connections of other sites' frames apart from the page's own, so the game's frame wouldn't use one
 * that this page opened. A sandboxed frame counts as another site's.
 */
function connectToHost(page: Page) {
  const { origin } = new URL(page.game.iframeUrl);
  // Every swipe of the grid starts on a tile, and a frame isn't free.
  if (connected?.origin === origin && Date.now() - connected.at < CONNECTED_FOR_MS) return page;
  connected = { origin, at: Date.now() };
  const frame = document.createElement("iframe");
  frame.setAttribute("sandbox", "");
  frame.srcdoc = `<link rel="preconnect" href="${origin.replaceAll('"', "%22")}">`;
  // In a closed shadow root, so that the game's frame stays the only one that a selector finds.
  const holder = document.head.appendChild(document.createElement("div"));
  frame.onload = () => holder.remove();
  holder.attachShadow({ mode: "closed" }).append(frame);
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
