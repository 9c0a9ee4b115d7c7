import { type CSSProperties, type ReactNode } from "react";
import { AD_MESSAGES } from "~/features/ads/messages";
import { useBrowserValue } from "~/ui/use-browser-value";
import type { Showing } from "../portal";
import styles from "./Ad.module.css";
import { useSlotView, wasFollowed } from "./use-slot-view";

/** Tells one showing from the visitor's others. The browser makes it, since the page is the same for everyone. */
const ownMarks = new WeakMap<Showing, string>();

interface AdLinkProps {
  showing: Showing;
  isLoaded: boolean;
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
  const { ref, wasSeen, countNow } = useSlotView<HTMLAnchorElement>(showing, isLoaded, isSplash);
  const ownMark = useBrowserValue(() => {
    // A link that was followed before the scripts came stays as it was, so that another tap is a repeat.
    if (!ownMarks.has(showing))
      ownMarks.set(showing, wasFollowed(ref.current) ? "" : `&s=${Math.random().toString(36).slice(2)}`);
    return ownMarks.get(showing);
  }, "");

  return (
    <a
      ref={ref}
      href={showing.link + ownMark + (wasSeen ? "&seen=1" : "")}
      target="_blank"
      rel="sponsored noopener"
      className={`${styles.link} ${className}`}
      style={
        backdrop ? ({ "--picture": `url(${JSON.stringify(showing.imageUrl)})` } as CSSProperties) : undefined
      }
      // The menu can open the link without a click, and the link would count the impression again.
      onContextMenu={countNow}
      suppressHydrationWarning
    >
      <span className={styles.label}>{AD_MESSAGES.label}</span>
      {children}
    </a>
  );
}
