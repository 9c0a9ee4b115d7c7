import { useEffect, useRef, useState } from "react";
import { useBrowserValue } from "~/ui/use-browser-value";
import { useOverlay } from "../on-screen";
import { isTurnedPhone } from "../portal";

/**
 * The game fills the window when the button is pressed or the phone is turned. CSS does that, since an iPhone has no
 * full screen for elements. The button also requests real full screen where there is one.
 */
export function useFullScreen() {
  const stage = useRef<HTMLElement>(null);
  const [isRequested, setIsRequested] = useState(false);
  const isTurned = useBrowserValue(isTurnedPhone, false);
  const [hasLeftTurned, setHasLeftTurned] = useState(false);
  if (hasLeftTurned && !isTurned) setHasLeftTurned(false);
  const isFull = isRequested || (isTurned && !hasLeftTurned);
  useOverlay(isFull);

  useEffect(() => {
    if (!isRequested) return;
    const stop = new AbortController();
    const { signal } = stop;
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || setIsRequested(false), {
      signal,
    });
    document.addEventListener("keydown", ({ key }) => key === "Escape" && setIsRequested(false), { signal });
    return () => {
      stop.abort();
      if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
    };
  }, [isRequested]);

  function toggle() {
    if (!isFull) stage.current?.requestFullscreen?.().catch(() => {});
    setIsRequested(!isFull);
    setHasLeftTurned(isFull && isTurned);
  }
  return { stage, isFull, hasLeftTurned, toggle };
}
