import { useEffect, useState } from "react";
import { HOME_SPLASH_DELAY_MS, HOME_SPLASH_INTERVAL_MS, SPLASH_QUIET_MS } from "~/lib/constants";
import { readStored, store } from "~/lib/runtime/storage";
import { useHasOverlay, useIsOnScreen } from "../on-screen";
import type { Place, Showing } from "../portal";
import { withinLimit } from "./daily-limit";
import { canOpen, Splash } from "./Splash";
import { sendSlotView } from "./use-slot-view";

const LAST_SHOWN_KEY = "homeSplashShownAt";
/** A key of its own, so that counting an empty slot doesn't hold the next splash back for an hour. */
const LAST_EMPTY_KEY = "homeSplashVacantAt";
const ACTIVITY = ["keydown", "input", "pointerdown", "wheel", "touchstart", "touchend", "touchcancel"];

function isDue(key: string) {
  const sinceMs = Date.now() - Number(readStored("localStorage", key));
  // Also when the stored time is nonsense, or the phone's clock was turned back.
  return !(sinceMs >= 0 && sinceMs <= HOME_SPLASH_INTERVAL_MS);
}

const recordShown = () => store("localStorage", LAST_SHOWN_KEY, Date.now());

/** Opens ten seconds after the page, or later once the visitor has stopped typing and touching. */
export function HomeSplash({ showing }: { showing: Place }) {
  /** While it is open, this is the ad that it shows. */
  const [phase, setPhase] = useState<"waiting" | Showing | "closed">("waiting");
  const hasOverlay = useHasOverlay();
  const isTiming = useIsOnScreen() && !hasOverlay && phase === "waiting";

  useEffect(() => {
    if (!isTiming) return;
    const stop = new AbortController();
    const opensAt = Date.now() + HOME_SPLASH_DELAY_MS;
    let timer = setTimeout(open, HOME_SPLASH_DELAY_MS);
    let actions = 0;

    function open() {
      if (!isDue(LAST_SHOWN_KEY)) return setPhase("closed");
      const place = withinLimit(showing);
      if (place.adId === undefined) {
        if (isDue(LAST_EMPTY_KEY)) {
          sendSlotView(place);
          store("localStorage", LAST_EMPTY_KEY, Date.now());
        }
        return setPhase("closed");
      }
      const actionsBefore = actions;
      void canOpen(place).then((isReady) => {
        if (actions === actionsBefore && !stop.signal.aborted) setPhase(isReady ? place : "closed");
      });
    }
    function postpone(event: Event) {
      actions++;
      clearTimeout(timer);
      const isTouching = (event as Partial<TouchEvent>).touches?.length;
      if (!isTouching) timer = setTimeout(open, Math.max(opensAt - Date.now(), SPLASH_QUIET_MS));
    }
    for (const type of ACTIVITY)
      document.addEventListener(type, postpone, { capture: true, passive: true, signal: stop.signal });
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [isTiming, showing]);

  return (
    typeof phase === "object" && (
      <Splash showing={phase} isOpen onShown={recordShown} onClose={() => setPhase("closed")} />
    )
  );
}
