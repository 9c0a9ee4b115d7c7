export const ARRIVAL_KEY = "arrival";

export const navigationType = () =>
  (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined)?.type;

/** A reload and Back repeat the first referrer, so they don't count as arrivals. */
export const isReturn = () => /reload|back_forward/.test(navigationType() ?? "");

/** Runs inline, because the referrer would be lost if the visitor tapped a game before the scripts loaded. */
export function recordArrival() {
  try {
    if (!isReturn() && !document.referrer.startsWith(origin + "/"))
      sessionStorage[ARRIVAL_KEY] = JSON.stringify([document.referrer, location.href]);
  } catch {
    // Where storage is blocked, arrival.ts uses the referrer of the page that it runs in.
  }
}
