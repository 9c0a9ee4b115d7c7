import { useSyncExternalStore } from "react";

function subscribe(onChange: () => void) {
  const stop = new AbortController();
  const { signal } = stop;
  // Full screen's event bubbles up from the element.
  for (const name of ["resize", "scroll", "fullscreenchange"])
    window.addEventListener(name, onChange, { signal });
  // Not at once. As a page is left, Firefox drops the message by which React schedules work, and React would wait
  // for it for good after Back.
  document.addEventListener("visibilitychange", () => setTimeout(onChange), { signal });
  return () => stop.abort();
}

/** Something about the window's size, scroll or visibility, kept current. `onServer` holds until hydration. */
export const useBrowserValue = <Value>(read: () => Value, onServer: Value) =>
  useSyncExternalStore(subscribe, read, () => onServer);

const subscribeToNothing = () => () => {};
const [yes, no] = [() => true, () => false];

/** False on the server and during hydration. */
export const useHydrated = () => useSyncExternalStore(subscribeToNothing, yes, no);

/** How the browser came to load this document. */
export const arrivedBy = () =>
  (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined)?.type;
