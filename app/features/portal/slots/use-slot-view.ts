import { useCallback, useEffect, useRef, useState } from "react";
import { IMPRESSION_VISIBLE_MS, IMPRESSION_VISIBLE_SHARE, NAVBAR_HEIGHT_PX } from "~/lib/constants";
import { sendCount, useHasOverlay, useIsOnScreen } from "../on-screen";
import { isSplash, type Place } from "../portal";

/** Outlives the component, so that a place that a search hid for a while isn't counted again. */
const counted = new WeakSet<Place>();

/** A followed link has counted its impression on the server. */
export const wasFollowed = (link: HTMLElement | null) => link?.dataset.followed !== undefined;

export const sendSlotView = ({ adId = "", slot }: Place, isFailed?: boolean) =>
  sendCount({ ad: adId, slot, ...(isFailed && { failed: "" }) });

/** Counts a place once, when half of the element that gets `ref` has been on screen for a second. */
export function useSlotView<Element extends HTMLElement>(
  place: Place,
  isReady = true,
  isFailed = false,
  afterMs = IMPRESSION_VISIBLE_MS,
) {
  const ref = useRef<Element>(null);
  const [wasSeen, setWasSeen] = useState(() => counted.has(place));
  const isOnScreen = useIsOnScreen();
  // A splash is itself the overlay.
  const isUnderOverlay = useHasOverlay() && !isSplash(place);
  const canBeSeen = isReady && isOnScreen && !isUnderOverlay && !wasSeen;

  const count = useCallback(() => {
    if (!wasFollowed(ref.current)) sendSlotView(place, isFailed);
    counted.add(place);
    setWasSeen(true);
  }, [place, isFailed]);

  useEffect(() => {
    const element = ref.current;
    if (!element || !canBeSeen) return;
    const isUnderNavbar = place.slot === "home" || place.slot === "grid";
    let timer: ReturnType<typeof setTimeout> | undefined;
    const observer = new IntersectionObserver(
      (entries) => {
        clearTimeout(timer);
        const share = entries.at(-1)?.intersectionRatio ?? 0;
        if (share < IMPRESSION_VISIBLE_SHARE) return;
        // A game goes full screen a few frames before `fullscreenchange` fires.
        timer = setTimeout(() => document.fullscreenElement || count(), afterMs);
      },
      {
        threshold: IMPRESSION_VISIBLE_SHARE,
        rootMargin: `${isUnderNavbar ? -NAVBAR_HEIGHT_PX : 0}px 0px 0px`,
      },
    );
    observer.observe(element);
    return () => {
      observer.disconnect();
      clearTimeout(timer);
      if (wasFollowed(element)) counted.add(place);
    };
  }, [canBeSeen, count, place, afterMs]);

  return { ref, wasSeen, countNow: canBeSeen ? count : undefined };
}
