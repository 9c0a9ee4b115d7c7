import { useSyncExternalStore } from "react";

function subscribe(onChange: () => void) {
  const stop = new AbortController();
  const { signal } = stop;
  // Full screen's event bubbles up from the element.
  for (const name of ["resize", "scroll", "fullscreenchange"])
    window.addEventListener(name, onChange, { signal });
  // Deferred, because Firefox drops React's scheduling message while a page is being left. After Back, React would
  // wait for that message forever.
  document.addEventListener("visibilitychange", () => setTimeout(onChange), { signal });
  return () => stop.abort();
}

/** Something about the window's size, scroll or visibility, kept current. `onServer` holds until hydration. */
export const useBrowserValue = <Value>(read: () => Value, onServer: Value) =>
  useSyncExternalStore(subscribe, read, () => onServer);

const subscribeToNothing = () => () => {};
const yes = () => true;
const no = () => false;

/** False on the server and during hydration. */
export const useHydrated = () => useSyncExternalStore(subscribeToNothing, yes, no);
