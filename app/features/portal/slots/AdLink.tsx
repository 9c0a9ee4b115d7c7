import { useCallback, useEffect, useRef, useState, type CSSProperties, type ReactNode } from "react";
import { AD_MESSAGES } from "~/features/ads/ad";
import { IMPRESSION_VISIBLE_MS, IMPRESSION_VISIBLE_SHARE, NAVBAR_HEIGHT_PX } from "~/lib/constants";
import { sendCount, useHasOverlay, useIsOnScreen } from "../attention";
import type { Showing } from "../portal";
import styles from "./Ad.module.css";

/** Outlives the component, so that an ad that a search hid for a while isn't counted again. */
const counted = new WeakSet<Showing>();

/** A followed link has counted its impression on the server. */
const wasFollowed = (link: HTMLElement | null) => link?.dataset.followed !== undefined;

interface AdLinkProps {
  showing: Showing;
  isLoaded: boolean;
  /** A splash is itself the overlay, so no overlay hides it. */
  isSplash?: boolean;
  backdrop?: boolean;
  className?: string;
  children: ReactNode;
}

/** The labelled link around an ad's picture. It counts the impression; following it counts the click. */
export function AdLink({
  showing,
  isLoaded,
  isSplash = false,
  backdrop,
  className = "",
  children,
}: AdLinkProps) {
  const ref = useRef<HTMLAnchorElement>(null);
  const [wasSeen, setWasSeen] = useState(() => counted.has(showing));
  const isOnScreen = useIsOnScreen();
  const isUnderOverlay = useHasOverlay() && !isSplash;
  const canBeSeen = isLoaded && isOnScreen && !isUnderOverlay && !wasSeen;

  const count = useCallback(() => {
    if (!wasFollowed(ref.current)) sendCount({ ad: showing.adId, slot: showing.slot });
    counted.add(showing);
    setWasSeen(true);
  }, [showing]);

  useEffect(() => {
    const link = ref.current;
    if (!link || !canBeSeen) return;
    const isUnderNavbar = showing.slot === "home" || showing.slot === "grid";
    let timer: ReturnType<typeof setTimeout> | undefined;
    const observer = new IntersectionObserver(
      (entries) => {
        clearTimeout(timer);
        const share = entries.at(-1)?.intersectionRatio ?? 0;
        if (share >= IMPRESSION_VISIBLE_SHARE) timer = setTimeout(count, IMPRESSION_VISIBLE_MS);
      },
      {
        threshold: IMPRESSION_VISIBLE_SHARE,
        rootMargin: `${isUnderNavbar ? -NAVBAR_HEIGHT_PX : 0}px 0px 0px`,
      },
    );
    observer.observe(link);
    return () => {
      observer.disconnect();
      clearTimeout(timer);
      if (wasFollowed(link)) counted.add(showing);
    };
  }, [canBeSeen, count, showing]);

  return (
    <a
      ref={ref}
      href={wasSeen ? `${showing.link}&seen=1` : showing.link}
      target="_blank"
      rel="sponsored noopener"
      className={`${styles.link} ${className}`}
      style={
        backdrop ? ({ "--picture": `url(${JSON.stringify(showing.imageUrl)})` } as CSSProperties) : undefined
      }
      // The menu can open the link without a click, and the link would count the impression again.
      onContextMenu={canBeSeen ? count : undefined}
      suppressHydrationWarning
    >
      <span className={styles.label}>{AD_MESSAGES.label}</span>
      {children}
    </a>
  );
}
