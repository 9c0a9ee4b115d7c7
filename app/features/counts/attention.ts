import { createContext, useContext, useEffect, useRef, useSyncExternalStore } from "react";
import { useBrowserValue } from "~/ui/use-browser-value";

/** Whether a person can see the portal: the tab is visible and the gate is open. False until hydration. */
export const OnScreenContext = createContext(false);

export const useIsOnScreen = () => useContext(OnScreenContext);

/** Calls `act` the first time that the portal is on screen while this component is mounted. */
export function useOnceOnScreen(act: () => void) {
  const isOnScreen = useIsOnScreen();
  const hasActed = useRef(false);
  useEffect(() => {
    if (!isOnScreen || hasActed.current) return;
    hasActed.current = true;
    act();
  });
}

let covers = 0;
const coverEvents = new EventTarget();

function addCovers(count: number) {
  covers += count;
  coverEvents.dispatchEvent(new Event("change"));
}

/** For a splash or a full-screen game: nothing under it is being seen. */
export function useCoverPage(isCovering: boolean) {
  useEffect(() => {
    if (!isCovering) return;
    addCovers(1);
    return () => addCovers(-1);
  }, [isCovering]);
}

function subscribeToCovers(onChange: () => void) {
  coverEvents.addEventListener("change", onChange);
  return () => coverEvents.removeEventListener("change", onChange);
}

export function useIsPageCovered() {
  const byUs = useSyncExternalStore(
    subscribeToCovers,
    () => covers > 0,
    () => false,
  );
  // The game can go full screen with a button of its own.
  const byGame = useBrowserValue(() => Boolean(document.fullscreenElement), false);
  return byUs || byGame;
}
