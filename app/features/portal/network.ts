// When a request fails, the visitor gets a message and keeps the page that they have.
import { isRouteErrorResponse } from "react-router";
import { PATIENCE_MS } from "~/lib/constants";
import { pathOf } from "~/lib/http/paths";
import type { Tile } from "./grid/grid-view";

export const inTime = <Result>(work: Promise<Result>, limitMs = PATIENCE_MS) =>
  Promise.race([work, new Promise<never>((_, reject) => setTimeout(() => reject(new Error()), limitMs))]);

export async function fetchJson<Result>(address: string, init?: RequestInit): Promise<Result> {
  return inTime(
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

/** Of the navigation that failed. The router aborts it when another takes its place. */
let failed: AbortSignal | undefined;
const failures = new EventTarget();

/** Calls back when the page that is on its way isn't coming, which may be known already. */
export function onNavigationFailed(callback: () => void) {
  if (failed?.aborted === false) callback();
  failures.addEventListener("failed", callback);
  return () => failures.removeEventListener("failed", callback);
}

/** A redirect or an error in our own words, as opposed to silence or a proxy's error. */
const isOurAnswer = (thrown: unknown) =>
  thrown instanceof Response || (isRouteErrorResponse(thrown) && thrown.data?.message);

/**
 * For a `clientLoader`. The router can only end a navigation by leaving the page, so one that fails is left
 * unfinished, until the retry or another link takes its place.
 */
export async function orStay<Page>(loading: Promise<Page>, { signal }: Request) {
  try {
    return await inTime(loading);
  } catch (thrown) {
    if (signal.aborted || isOurAnswer(thrown)) throw thrown;
    failed = signal;
    failures.dispatchEvent(new Event("failed"));
    return new Promise<never>(() => {});
  }
}
