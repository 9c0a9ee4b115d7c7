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
  const [shape = 1, setShape] = useState(showing.shape);
  const [hasWaited, setHasWaited] = useState(false);
  const [secondsLeft, setSecondsLeft] = useState(SPLASH_COUNTDOWN_S);
  const isOnScreen = useIsOnScreen();
  const isReady = isOpen && (state === "loaded" || hasWaited);
  const isCounting = isReady && isOnScreen && secondsLeft > 0;
  useOverlay(isOpen);

  useEffect(() => {
    if (!isOpen) return;
    if (!dialog.current?.open) dialog.current?.showModal();
    // The dialog takes the focus. If the ad had it, a key that was meant for the page would click it.
    dialog.current?.focus();
    const openForMs = Date.now() - Number(dialog.current?.dataset.openedAt ?? Date.now());
    const fallback = setTimeout(() => setHasWaited(true), SPLASH_IMAGE_FALLBACK_MS - openForMs);
    return () => clearTimeout(fallback);
  }, [isOpen]);

  useEffect(() => {
    if (state === "failed") dialog.current?.close();
    if (state === "failed" && isOpen) sendSlotView(showing, true);
    if (state !== "loaded") return;
    onShown?.();
    const image = dialog.current?.querySelector("img");
    if (image) setShape(image.naturalWidth / image.naturalHeight);
  }, [isOpen, state, onShown, showing]);

  useEffect(() => {
    if (!isCounting) return;
    const ticker = setInterval(() => setSecondsLeft((seconds) => seconds - 1), 1000);
    return () => clearInterval(ticker);
  }, [isCounting]);

  return (
    <dialog
      ref={dialog}
      className={styles.splash}
      style={shape < 1 ? ({ "--shape": shape } as CSSProperties) : undefined}
      tabIndex={-1}
      aria-label={AD_MESSAGES.label}
      onCancel={(event) => secondsLeft > 0 && event.preventDefault()}
      onClose={onClose}
      suppressHydrationWarning
    >
      <AdLink showing={showing} isLoaded={isOpen && state === "loaded"}>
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

/** False if the ad has ended since the page was rendered, or its picture hangs. `Splash` reports a picture that fails. */
export async function canOpen({ adId, imageUrl }: Showing) {
  const picture = Object.assign(new Image(), { src: imageUrl })
    .decode()
    .catch(() => {});
  const checks = Promise.all([fetchJson<boolean>(pathOf("stillRunning", adId)), withTimeout(picture)]);
  return checks.then(
    ([isRunning]) => isRunning,
    () => false,
  );
}
