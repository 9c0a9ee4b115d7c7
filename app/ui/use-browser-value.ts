import { useSyncExternalStore } from "react";

const WINDOW_EVENTS = ["resize", "scroll"];
const DOCUMENT_EVENTS = ["visibilitychange", "fullscreenchange"];

function subscribe(onChange: () => void) {
  const stop = new AbortController();
  for (const name of WINDOW_EVENTS) window.addEventListener(name, onChange, { signal: stop.signal });
  for (const name of DOCUMENT_EVENTS) document.addEventListener(name, onChange, { signal: stop.signal });
  return () => stop.abort();
}

/** Something about the window's size, scroll or visibility, kept current. `onServer` holds until hydration. */
export const useBrowserValue = <Value>(read: () => Value, onServer: Value) =>
  useSyncExternalStore(subscribe, read, () => onServer);

const subscribeToNothing = () => () => {};
const [yes, no] = [() => true, () => false];

/** False on the server and during hydration. */
export const useHydrated = () => useSyncExternalStore(subscribeToNothing, yes, no);
