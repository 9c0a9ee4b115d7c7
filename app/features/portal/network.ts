// When a request fails, the visitor gets a message and keeps the page that they have.
import { data, isRouteErrorResponse, type DataStrategyResult, type MiddlewareFunction } from "react-router";
import { REQUEST_TIMEOUT_MS } from "~/lib/constants";
import { MESSAGES } from "~/lib/http/messages";
import { pathOf } from "~/lib/http/paths";
import type { Tile } from "./grid/grid-view";

export const withTimeout = <Result>(work: Promise<Result>, limitMs = REQUEST_TIMEOUT_MS) =>
  Promise.race([work, new Promise<never>((_, reject) => setTimeout(() => reject(new Error()), limitMs))]);

export async function fetchJson<Result>(address: string, init?: RequestInit): Promise<Result> {
  return withTimeout(
    fetch(address, init).then((response) => (response.ok ? response.json() : Promise.reject(new Error()))),
  );
}

/** Fetches the present tiles of these games, without those that have gone. */
export const fetchTilesOf = async (ids: string[], signal?: AbortSignal) =>
  ids.length === 0
    ? []
    : fetchJson<Tile[]>(pathOf("tiles"), {
        method: "POST",
        body: new URLSearchParams({ ids: ids.join() }),
        signal,
      });

/** The signal of the navigation that failed. The router aborts it when another navigation starts. */
let failed: AbortSignal | undefined;
const failures = new EventTarget();

/** Calls back when the pending navigation fails, or at once if it has failed already. */
export function onNavigationFailed(callback: () => void) {
  if (failed?.aborted === false) callback();
  failures.addEventListener("failed", callback);
  return () => failures.removeEventListener("failed", callback);
}

/** Data, a redirect, or our server's word that there is no such page. Not a 5xx, a proxy's page or a lost request. */
const isAnswer = ({ type, result }: DataStrategyResult) =>
  type === "data" ||
  result instanceof Response ||
  (isRouteErrorResponse(result) && result.status < 500 && result.data?.message);

/**
 * The client middleware of the portal's layout, which every loader and action of a public page runs inside, the root's too.
 * Without it, a failed request would replace the page with an error boundary, and a stalled one would never end.
 */
export const keepPage: MiddlewareFunction<Record<string, DataStrategyResult>> = async ({ request }, next) => {
  const results = await withTimeout(next()).catch(() => undefined);
  if (results && (request.signal.aborted || Object.values(results).every(isAnswer))) return results;

  // A form gets a refusal as its action's result, as in the panel. The status keeps the loaders from running again.
  if (request.method !== "GET")
    return { portal: { type: "data", result: data({ error: MESSAGES.noResponse }, 503) } };

  // The router can only end a navigation by leaving the page, so this one is left unfinished, until the retry or
  // another link takes its place.
  if (!request.signal.aborted) {
    failed = request.signal;
    failures.dispatchEvent(new Event("failed"));
  }
  return new Promise(() => {});
};
