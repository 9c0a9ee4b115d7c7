import type { CSSProperties, ReactNode } from "react";
import { AD_MESSAGES } from "~/features/ads/messages";
import { useBrowserValue } from "~/ui/use-browser-value";
import { isSplash, isTopBanner, type Showing } from "../portal";
import styles from "./Ad.module.css";
import { useSlotView, wasFollowed } from "./use-slot-view";

/** A random id for each showing, as a query parameter. The browser makes it, since the page is the same for everyone. */
const showingIds = new WeakMap<Showing, string>();

interface AdLinkProps {
  showing: Showing;
  isLoaded: boolean;
  children: ReactNode;
}

/** The labelled link around an ad's picture. It counts the impression; following it counts the click. */
export function AdLink({ showing, isLoaded, children }: AdLinkProps) {
  const { ref, wasSeen, countNow } = useSlotView<HTMLAnchorElement>(showing, isLoaded);
  const isSquare = showing.slot === "grid" || isSplash(showing);
  // A backdrop would fetch a lazy picture early, so it waits for the picture.
  const hasBackdrop = isTopBanner(showing) || (isLoaded && !isSplash(showing));
  const backdrop = { "--picture": `url(${JSON.stringify(showing.imageUrl)})` } as CSSProperties;
  const showingId = useBrowserValue(() => {
    // A link that was followed before hydration gets no id, so that the server sees a second tap as a repeat.
    if (!showingIds.has(showing))
      showingIds.set(showing, wasFollowed(ref.current) ? "" : `&s=${Math.random().toString(36).slice(2)}`);
    return showingIds.get(showing);
  }, "");

  return (
    <a
      ref={ref}
      href={showing.link + showingId + (wasSeen ? "&seen=1" : "")}
      target="_blank"
      rel="sponsored noopener"
      className={`${styles.link} ${isSquare ? styles.square : styles.banner}`}
      style={hasBackdrop ? backdrop : undefined}
      // The context menu can open the link without a click, which would count the impression a second time.
      onContextMenu={countNow}
      suppressHydrationWarning
    >
      <span className={styles.label}>{AD_MESSAGES.label}</span>
      {children}
    </a>
  );
}
