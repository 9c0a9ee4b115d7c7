import { createContext, useContext, useEffect, useRef, useSyncExternalStore } from "react";
import { pathOf } from "~/lib/http/paths";
import { useBrowserValue } from "~/ui/use-browser-value";

/** Sends a count without touching the router, so that it neither reloads the page's data nor can break it. */
export function sendCount(event: Record<string, string>, onStored?: () => void) {
  fetch(`${pathOf("beacon")}?${new URLSearchParams(event)}`, { method: "POST", keepalive: true })
    .then((response) => (response.ok ? onStored?.() : Promise.reject(new Error())))
    .catch(() => console.warn("Görüntülenme kaydedilemedi"));
}

/** Whether a person can see the portal: the tab is visible and the gate is open. False until hydration. */
export const OnScreenContext = createContext(false);

export const useIsOnScreen = () => useContext(OnScreenContext);

/** Calls `act` the first time that `isDue` is true. */
export function useOnce(isDue: boolean, act: () => void) {
  const hasActed = useRef(false);
  useEffect(() => {
    if (!isDue || hasActed.current) return;
    hasActed.current = true;
    act();
  });
}

/** Calls `act` the first time that the portal is on screen. A component, because a hook would re-render its whole page. */
export function OnceOnScreen({ act }: { act(): void }) {
  useOnce(useIsOnScreen(), act);
  return null;
}

let overlays = 0;
const overlayEvents = new EventTarget();

function addOverlays(count: number) {
  overlays += count;
  overlayEvents.dispatchEvent(new Event("change"));
}

/** For a splash or a full-screen game: nothing under it is being seen. */
export function useOverlay(isShown: boolean) {
  useEffect(() => {
    if (!isShown) return;
    addOverlays(1);
    return () => addOverlays(-1);
  }, [isShown]);
}

function subscribeToOverlays(onChange: () => void) {
  overlayEvents.addEventListener("change", onChange);
  return () => overlayEvents.removeEventListener("change", onChange);
}

export function useHasOverlay() {
  const byUs = useSyncExternalStore(
    subscribeToOverlays,
    () => overlays > 0,
    () => false,
  );
  // The game can go full screen with a button of its own.
  const byGame = useBrowserValue(() => Boolean(document.fullscreenElement), false);
  return byUs || byGame;
}
