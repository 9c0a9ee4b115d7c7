import { useEffect, useRef, useState, type CSSProperties } from "react";
import { AD_MESSAGES } from "~/features/ads/ad";
import {
  HOME_SPLASH_DELAY_MS,
  HOME_SPLASH_INTERVAL_MS,
  SPLASH_COUNTDOWN_S,
  SPLASH_IMAGE_FALLBACK_MS,
} from "~/lib/constants";
import { readStored, store } from "~/lib/storage";
import { Spinner } from "~/ui/Spinner";
import { usePicture } from "~/ui/use-picture";
import { useIsOnScreen, useOverlay } from "../attention";
import type { Showing } from "../portal";
import styles from "./Ad.module.css";
import { AdLink } from "./AdLink";

function Overlay({ showing, onClose }: { showing: Showing; onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const { state, imageProps } = usePicture([showing.imageUrl]);
  const [hasWaited, setHasWaited] = useState(false);
  const [secondsLeft, setSecondsLeft] = useState(SPLASH_COUNTDOWN_S);
  const isOnScreen = useIsOnScreen();
  const isReady = state === "loaded" || hasWaited;
  const isCounting = isReady && isOnScreen && secondsLeft > 0;
  useOverlay(true);

  useEffect(() => {
    dialog.current?.showModal();
    // Not the ad, which a key meant for the page would then click.
    dialog.current?.focus();
    const fallback = setTimeout(() => setHasWaited(true), SPLASH_IMAGE_FALLBACK_MS);
    return () => clearTimeout(fallback);
  }, []);

  useEffect(() => {
    if (!isCounting) return;
    const ticker = setInterval(() => setSecondsLeft((seconds) => seconds - 1), 1000);
    return () => clearInterval(ticker);
  }, [isCounting]);

  const close = () => dialog.current?.close();
  return (
    <dialog
      ref={dialog}
      className={styles.splash}
      tabIndex={-1}
      aria-label={AD_MESSAGES.label}
      onCancel={(event) => secondsLeft > 0 && event.preventDefault()}
      onClose={onClose}
    >
      <AdLink showing={showing} isLoaded={state === "loaded"} isSplash className={styles.square}>
        <img alt={showing.name} {...imageProps} onError={onClose} />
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
        <button className={styles.skip} onClick={close} autoFocus>
          Reklamı Geç
        </button>
      )}
    </dialog>
  );
}

const LAST_SHOWN_KEY = "homeSplashShownAt";

function isHomeSplashDue() {
  const sinceMs = Date.now() - Number(readStored("localStorage", LAST_SHOWN_KEY));
  // Also when the stored time is nonsense, or the phone's clock was turned back.
  return !(sinceMs >= 0 && sinceMs <= HOME_SPLASH_INTERVAL_MS);
}

export function HomeSplash({ showing }: { showing: Showing }) {
  const [phase, setPhase] = useState<"waiting" | "open" | "closed">("waiting");
  const isTiming = useIsOnScreen() && phase === "waiting";

  useEffect(() => {
    if (!isTiming) return;
    const timer = setTimeout(() => {
      if (!isHomeSplashDue()) return setPhase("closed");
      store("localStorage", LAST_SHOWN_KEY, Date.now());
      setPhase("open");
    }, HOME_SPLASH_DELAY_MS);
    return () => clearTimeout(timer);
  }, [isTiming]);

  return phase === "open" && <Overlay showing={showing} onClose={() => setPhase("closed")} />;
}

/** Mount it with the page: it decides then whether the visitor came from outside. */
export function GameSplash({ showing, isFirstScreen }: { showing: Showing; isFirstScreen: boolean }) {
  const [phase, setPhase] = useState<"waiting" | "open" | "closed">("waiting");
  if (useIsOnScreen() && phase === "waiting") {
    // The referrer only speaks for the screen that the document was loaded with.
    const isFromOutside = isFirstScreen && !`${document.referrer}/`.startsWith(`${location.origin}/`);
    setPhase(isFromOutside ? "open" : "closed");
  }
  // The picture comes while the scripts do, so that the splash opens ready.
  if (phase === "waiting" && isFirstScreen)
    return <link rel="preload" as="image" href={showing.imageUrl} media="(scripting: enabled)" />;
  return phase === "open" && <Overlay showing={showing} onClose={() => setPhase("closed")} />;
}
