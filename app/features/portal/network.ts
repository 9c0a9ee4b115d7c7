// When a request fails, the visitor gets a message and keeps the page that they have.
import { isRouteErrorResponse } from "react-router";
import { REQUEST_TIMEOUT_MS } from "~/lib/constants";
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

/** A redirect or an error from our server, as opposed to a timeout or a proxy's error. */
const isOwnResponse = (thrown: unknown) =>
  thrown instanceof Response || (isRouteErrorResponse(thrown) && thrown.data?.message);

/**
 * For a `clientLoader`. The router can only end a navigation by leaving the page, so one that fails is left
 * unfinished, until the retry or another link takes its place.
 */
export async function stayOnFailure<Page>(loading: Promise<Page>, { signal }: Request) {
  try {
    return await withTimeout(loading);
  } catch (thrown) {
    if (signal.aborted || isOwnResponse(thrown)) throw thrown;
    failed = signal;
    failures.dispatchEvent(new Event("failed"));
    return new Promise<never>(() => {});
  }
}
