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
  // A keyboard can make a small tablet's window as low as a turned phone's.
  const isTyping = useBrowserValue(() => document.activeElement instanceof HTMLInputElement, false);
  const staysInPage = hasLeftTurned || isTyping;
  const isFull = isRequested || (isTurned && !staysInPage);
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
  return { stage, isFull, staysInPage, toggle };
}
