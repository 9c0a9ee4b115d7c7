import { useEffect, useRef, useState, type CSSProperties } from "react";
import { AD_MESSAGES } from "~/features/ads/messages";
import { SPLASH_COUNTDOWN_S, SPLASH_IMAGE_FALLBACK_MS } from "~/lib/constants";
import { pathOf } from "~/lib/http/paths";
import { Spinner } from "~/ui/Spinner";
import { usePicture } from "~/ui/use-picture";
import { useIsOnScreen, useOverlay } from "../on-screen";
import { fetchJson, withTimeout } from "../network";
import type { Showing } from "../portal";
import styles from "./Ad.module.css";
import { AdLink } from "./AdLink";
import { isReached, openSplash } from "./daily-limit";
import { sendSlotView } from "./use-slot-view";

interface SplashProps {
  showing: Showing;
  isOpen: boolean;
  /** Called once the picture has loaded. */
  onShown?(): void;
  onClose(): void;
}

/** While it is closed, its lazy picture isn't fetched. */
export function Splash({ showing, isOpen, onShown, onClose }: SplashProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const { state, imageProps } = usePicture(showing.imageUrl);
  const [shape, setShape] = useState(showing.shape);
  const [hasWaited, setHasWaited] = useState(false);
  const [secondsLeft, setSecondsLeft] = useState(SPLASH_COUNTDOWN_S);
  const isOnScreen = useIsOnScreen();
  const isReady = isOpen && (state === "loaded" || hasWaited);
  const isCounting = isReady && isOnScreen && secondsLeft > 0;
  useOverlay(isOpen);

  useEffect(() => {
    if (!isOpen || !dialog.current) return;
    // The inline script may have opened it.
    if (!dialog.current.dataset.openedAt) openSplash(dialog.current);
    const openForMs = Date.now() - Number(dialog.current.dataset.openedAt);
    const fallback = setTimeout(() => setHasWaited(true), SPLASH_IMAGE_FALLBACK_MS - openForMs);
    return () => clearTimeout(fallback);
  }, [isOpen]);

  useEffect(() => {
    if (state === "failed") dialog.current?.close();
    if (state !== "loaded") return;
    onShown?.();
    const image = dialog.current?.querySelector("img");
    if (image) setShape(image.naturalWidth / image.naturalHeight);
  }, [isOpen, state, onShown]);

  useEffect(() => {
    if (!isCounting) return;
    const ticker = setInterval(() => setSecondsLeft((seconds) => seconds - 1), 1000);
    return () => clearInterval(ticker);
  }, [isCounting]);

  function handleClose() {
    if (state !== "loaded") reportFailure(showing);
    onClose();
  }

  return (
    <dialog
      ref={dialog}
      className={styles.splash}
      data-limit={JSON.stringify(showing.dailyLimit)}
      tabIndex={-1}
      aria-label={AD_MESSAGES.label}
      onCancel={(event) => secondsLeft > 0 && event.preventDefault()}
      onClose={handleClose}
      suppressHydrationWarning
    >
      <AdLink showing={showing} isLoaded={isOpen && state === "loaded"} shape={shape}>
        <img alt={showing.name} loading="lazy" fetchPriority="high" {...imageProps} />
      </AdLink>
      {!isReady ? (
        <Spinner />
      ) : secondsLeft > 0 ? (
        <p
          role="timer"
          className={styles.countdown}
          style={{ "--left": secondsLeft / SPLASH_COUNTDOWN_S } as CSSProperties}
        >
          {secondsLeft}
        </p>
      ) : (
        <button className={styles.skip} onClick={() => dialog.current?.close()} autoFocus>
          Reklamı Geç
        </button>
      )}
    </dialog>
  );
}

const reported = new WeakSet<Showing>();

/** Tells the server, once for a showing, that its picture failed or didn't come in time. */
export function reportFailure(showing: Showing) {
  if (!reported.has(showing)) sendSlotView(showing, true);
  reported.add(showing);
}

async function loadPicture(showing: Showing) {
  const picture = Object.assign(new Image(), { src: showing.imageUrl });
  // A browser may refuse to decode a large picture ahead of time, and still show it.
  await withTimeout(picture.decode()).catch(() => {});
  const hasCome = picture.complete && picture.naturalWidth > 0;
  if (!hasCome) reportFailure(showing);
  return hasCome;
}

/** False if the ad has ended since the page was rendered, its picture doesn't come, or another tab reaches its limit meanwhile. */
export async function canOpen(showing: Showing) {
  const [isRunning, hasPicture] = await Promise.all([
    fetchJson<boolean>(pathOf("stillRunning", showing.adId)).catch(() => false),
    loadPicture(showing),
  ]);
  return isRunning && hasPicture && !isReached(showing.dailyLimit);
}
