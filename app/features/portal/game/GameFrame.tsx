import { useEffect, useRef, useState } from "react";
import { Cover } from "~/features/games/Cover";
import { MESSAGES } from "~/lib/messages";
import { Icon, ICONS } from "~/ui/Icon";
import { Spinner } from "~/ui/Spinner";
import { useBrowserValue } from "~/ui/use-browser-value";
import { useOverlay } from "../attention";
import type { GamePage } from "../pages.server";
import { isTurnedPhone } from "../portal";
import styles from "./GameFrame.module.css";

/** The game runs as itself, but can neither open windows nor lead the visitor away from our page. */
const SANDBOX = "allow-scripts allow-same-origin allow-forms allow-pointer-lock allow-orientation-lock";

/** CSS fills the window, which is all that an iPhone can do; other browsers also hide their own bars. */
function useFullScreen() {
  const stage = useRef<HTMLElement>(null);
  const [isFull, setIsFull] = useState(false);

  useEffect(() => {
    if (!isFull) return;
    const stop = new AbortController();
    const { signal } = stop;
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || setIsFull(false), {
      signal,
    });
    document.addEventListener("keydown", ({ key }) => key === "Escape" && setIsFull(false), { signal });
    return () => {
      stop.abort();
      if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
    };
  }, [isFull]);

  function toggle() {
    if (!isFull) stage.current?.requestFullscreen?.().catch(() => {});
    setIsFull(!isFull);
  }
  return { stage, isFull, toggle };
}

export function GameFrame({ title, iframeUrl, covers }: GamePage["game"]) {
  const { stage, isFull, toggle } = useFullScreen();
  const isTurned = useBrowserValue(isTurnedPhone, false);
  useOverlay(isFull || isTurned);

  return (
    <section ref={stage} className={styles.stage} data-full-screen={isFull || undefined} aria-label="Oyun">
      <div className={styles.bar}>
        <a href={iframeUrl} target="_blank" rel="noopener nofollow">
          <Icon path={ICONS.newTab} size={18} />
          Yeni sekmede aç
        </a>
        <button className="needs-script" onClick={toggle}>
          <Icon path={isFull ? ICONS.shrink : ICONS.expand} size={18} />
          {isFull ? "Tam ekrandan çık" : "Tam ekran"}
        </button>
      </div>
      <div className={styles.screen}>
        {/* Lazy, so that it isn't loaded behind the gate. */}
        <iframe
          src={iframeUrl}
          title={title}
          loading="lazy"
          sandbox={SANDBOX}
          allow="fullscreen; autoplay"
          suppressHydrationWarning
        />
        <div className={`${styles.loading} needs-script`}>
          <Cover title={title} covers={covers} eager />
          <p>
            <Spinner /> {MESSAGES.loading}
          </p>
        </div>
      </div>
    </section>
  );
}
