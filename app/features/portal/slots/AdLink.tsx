import type { ReactNode } from "react";
import { useBrowserValue } from "~/ui/use-browser-value";
import { isSplash, isTopBanner, type Showing } from "../portal";
import { AdBox } from "./AdBox";
import { useSlotView, wasFollowed } from "./use-slot-view";

/** A random id for each showing, as a query parameter. The browser makes it, since the page is the same for everyone. */
const showingIds = new WeakMap<Showing, string>();

interface AdLinkProps {
  showing: Showing;
  isLoaded: boolean;
  shape?: number;
  children: ReactNode;
}

/** The link around an ad's picture. It counts the impression; following it counts the click. */
export function AdLink({ showing, isLoaded, shape, children }: AdLinkProps) {
  const { ref, wasSeen, countNow } = useSlotView<HTMLAnchorElement>(showing, isLoaded);
  const format = isSplash(showing) ? "splash" : showing.slot === "grid" ? "grid" : "banner";
  // A backdrop would fetch a lazy picture early, so it waits for the picture.
  const hasBackdrop = isTopBanner(showing) || isLoaded;
  const showingId = useBrowserValue(() => {
    // A link that was followed before hydration gets no id, so that the server sees a second tap as a repeat.
    if (!showingIds.has(showing))
      showingIds.set(showing, wasFollowed(ref.current) ? "" : `&s=${Math.random().toString(36).slice(2)}`);
    return showingIds.get(showing);
  }, "");

  return (
    <AdBox
      ref={ref}
      href={showing.link + showingId + (wasSeen ? "&seen=1" : "")}
      target="_blank"
      rel="sponsored noopener"
      format={format}
      shape={shape}
      backdrop={hasBackdrop ? showing.imageUrl : undefined}
      // The context menu can open the link without a click, which would count the impression a second time.
      onContextMenu={countNow}
      suppressHydrationWarning
    >
      {children}
    </AdBox>
  );
}
