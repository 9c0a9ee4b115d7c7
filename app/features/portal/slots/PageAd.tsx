import { useMemo } from "react";
import { Link, useRouteLoaderData } from "react-router";
import { AD_MESSAGES } from "~/features/ads/messages";
import { Icon, ICONS } from "~/ui/Icon";
import { Spinner } from "~/ui/Spinner";
import { usePicture } from "~/ui/use-picture";
import { ADVERTISE_PAGE, isTopBanner, type Place, type Portal, type Showing } from "../portal";
import styles from "./Ad.module.css";
import { AdLink } from "./AdLink";
import ownStyles from "./PageAd.module.css";
import { useSlotView } from "./use-slot-view";

/** A host that hangs gives no error, so a picture that a visitor has waited this long for is reported as failed. */
const STALLED_MS = 5000;

/** An ad in the page's flow. Its box has its size before the picture comes, so nothing jumps. */
export function PageAd({ showing }: { showing: Showing }) {
  const { state, imageProps } = usePicture(showing.imageUrl);
  // Each object is counted once. The failure is counted on a copy, so that a click can still count the showing.
  const failure = useMemo(() => ({ ...showing }), [showing]);
  const isAtTop = isTopBanner(showing);
  return (
    <AdLink showing={showing} isLoaded={state === "loaded"}>
      {state === "loading" && (
        <span className={`${styles.behind} needs-script`}>
          <Spinner />
          <EmptySlotCounter emptySlot={failure} isFailed afterMs={STALLED_MS} />
        </span>
      )}
      {state === "failed" ? (
        <span className={styles.behind}>
          <Icon path={ICONS.picture} size={28} />
          <span>{AD_MESSAGES.loadFailed}</span>
          <EmptySlotCounter emptySlot={failure} isFailed />
        </span>
      ) : (
        <img
          alt={showing.name}
          loading={isAtTop ? undefined : "lazy"}
          fetchPriority={isAtTop ? "high" : undefined}
          {...imageProps}
        />
      )}
    </AdLink>
  );
}

/** An invisible box in a slot that has no ad, which counts that the slot was seen. */
export function EmptySlotCounter({
  emptySlot,
  isFailed,
  afterMs,
}: {
  emptySlot: Place;
  isFailed?: boolean;
  afterMs?: number;
}) {
  const { ref } = useSlotView<HTMLElement>(emptySlot, true, isFailed, afterMs);
  return <i ref={ref} className={styles.counter} />;
}

export function Banner({ showing }: { showing: Place }) {
  const hasLink = useRouteLoaderData<Portal>("portal")?.hasAdvertisePage;
  if (showing.adId !== undefined) return <PageAd key={showing.imageUrl} showing={showing} />;
  return (
    <p className={`${styles.banner} ${styles.empty} ${hasLink ? ownStyles.withLink : ""}`}>
      <EmptySlotCounter emptySlot={showing} />
      <span className={styles.reels} aria-hidden="true">
        {[0, 1, 2].map((motif) => (
          <svg key={motif}>
            <use href={`#motif${motif}`} />
          </svg>
        ))}
      </span>
      <span>{AD_MESSAGES.notFound}</span>
      {hasLink && <Link to={ADVERTISE_PAGE.path}>Buraya Reklam Verin</Link>}
    </p>
  );
}
