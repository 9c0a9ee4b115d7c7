import { useEffect, useRef, useState } from "react";
import { useBrowserValue } from "~/ui/use-browser-value";
import { useOverlay } from "../on-screen";
import { isTurnedPhone } from "../portal";

/**
 * The game fills the window at the button, or when the phone is turned. CSS does that, which is all that an iPhone
 * can do; at the button, other browsers also hide their own bars.
 */
export function useFullScreen() {
  const stage = useRef<HTMLElement>(null);
  const [isAsked, setIsAsked] = useState(false);
  const isTurned = useBrowserValue(isTurnedPhone, false);
  const [hasLeftTurned, setHasLeftTurned] = useState(false);
  if (hasLeftTurned && !isTurned) setHasLeftTurned(false);
  const isFull = isAsked || (isTurned && !hasLeftTurned);
  useOverlay(isFull);

  useEffect(() => {
    if (!isAsked) return;
    const stop = new AbortController();
    const { signal } = stop;
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || setIsAsked(false), {
      signal,
    });
    document.addEventListener("keydown", ({ key }) => key === "Escape" && setIsAsked(false), { signal });
    return () => {
      stop.abort();
      if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
    };
  }, [isAsked]);

  function toggle() {
    if (!isFull) stage.current?.requestFullscreen?.().catch(() => {});
    setIsAsked(!isFull);
    setHasLeftTurned(isFull && isTurned);
  }
  return { stage, isFull, hasLeftTurned, toggle };
}
