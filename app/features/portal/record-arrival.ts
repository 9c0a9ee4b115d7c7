export const ARRIVAL_KEY = "arrival";

/** A reload and Back bring the first referrer again, and are no arrival. */
export const isReturn = (navigationType = "") => /reload|back_forward/.test(navigationType);

/** Runs inline, because a visitor who taps a game before the scripts have come takes no referrer along. */
export function recordArrival() {
  try {
    const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (!isReturn(navigation?.type) && !document.referrer.startsWith(origin + "/"))
      sessionStorage[ARRIVAL_KEY] = JSON.stringify([document.referrer, location.href]);
  } catch {
    // Where storage is blocked, arrival.ts uses the referrer of the page that it runs in.
  }
}
