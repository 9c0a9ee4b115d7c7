import { useState, type MouseEvent } from "react";
import { useFetcher, useLocation } from "react-router";
import { Cover } from "~/features/games/Cover";
import { MESSAGES } from "~/lib/http/messages";
import { alertOf, type Refusal } from "~/lib/http/refusal";
import { Icon, ICONS } from "~/ui/Icon";
import { Spinner } from "~/ui/Spinner";
import { useHasOverlay, useIsOnScreen } from "../on-screen";
import type { GamePage } from "../pages.server";
import styles from "./GameFrame.module.css";
import { LOAD_HINTS, useLoadHint } from "./use-load-hint";
import { useFullScreen } from "./use-full-screen";

/** The game runs as itself, but can neither open windows nor lead the visitor away from our page. */
const SANDBOX = "allow-scripts allow-same-origin allow-forms allow-pointer-lock allow-orientation-lock";

const ANCHOR = "oyun";
/** Without scripts, a link to this anchor ends a turned phone's full screen, through `:target`. */
const BAR_ANCHOR = "araclar";
const LEAVE = "Tam ekrandan çık";

type ReportResult = Partial<Refusal> & { isReported?: boolean };

interface GameFrameProps {
  game: GamePage["game"];
  /** The result of a report that was posted without JavaScript. */
  posted?: ReportResult;
}

export function GameFrame({ game: { title, iframeUrl, covers }, posted }: GameFrameProps) {
  const { stage, isFull, hasLeftTurned, toggle } = useFullScreen();
  const [attempt, setAttempt] = useState(0);
  const isUnderSplash = useHasOverlay() && !isFull;
  const { frame, hint, dismiss } = useLoadHint(attempt, useIsOnScreen() && !isUnderSplash);
  const { search } = useLocation();
  const fetcher = useFetcher<ReportResult>();
  const report = fetcher.data ?? posted;
  const reportMessage =
    alertOf("Bildirim gönderilemedi", report) ??
    (report && "Teşekkürler, bildiriminiz site yöneticisine iletildi.");

  function bringIntoView(event: MouseEvent) {
    event.preventDefault();
    stage.current?.scrollIntoView();
  }

  return (
    <div className={styles.game}>
      <a href={`#${ANCHOR}`} className={styles.heading} onClick={bringIntoView}>
        <strong translate="no">{title}</strong>
        <span>
          <span>Ekrana sığdır</span>
          <Icon path={ICONS.down} size={16} />
        </span>
      </a>
      <section
        ref={stage}
        id={ANCHOR}
        className={styles.stage}
        data-full-screen={isFull || undefined}
        data-left-turned={hasLeftTurned || undefined}
        aria-label="Oyun"
      >
        {/* A new frame for a new attempt: loading the old one again would add a history entry. */}
        <div key={attempt} className={styles.screen}>
          {/* Lazy, so that it isn't loaded behind the gate. */}
          <iframe
            ref={frame}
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
              <Spinner />
              <span>{MESSAGES.loading}</span>
            </p>
          </div>
        </div>
        <fetcher.Form
          method="post"
          id={BAR_ANCHOR}
          action={`${search}#${ANCHOR}`}
          className={styles.bar}
          data-silent={hint === "silent" || undefined}
        >
          <div role="status" className={styles.messages}>
            {reportMessage && fetcher.state === "idle" && (
              <p data-report={report?.error ? "failed" : "sent"}>{reportMessage}</p>
            )}
            {hint && (
              <p className={styles.hint}>
                <span>{LOAD_HINTS[hint]}</span>
                <button type="button" aria-label="Kapat" onClick={dismiss}>
                  <Icon path={ICONS.close} size={16} />
                </button>
              </p>
            )}
          </div>
          <button type="button" className="needs-script" onClick={() => setAttempt(attempt + 1)}>
            <Icon path={ICONS.again} />
            <span>{MESSAGES.retry}</span>
          </button>
          <a href={iframeUrl} target="_blank" rel="noopener nofollow">
            <Icon path={ICONS.newTab} />
            <span>Yeni sekmede aç</span>
          </a>
          <button>
            {fetcher.state === "idle" ? <Icon path={ICONS.flag} /> : <Spinner />}
            <span>Oyun açılmıyor</span>
          </button>
          <button type="button" className={`${styles.toggle} needs-script`} onClick={toggle}>
            <Icon path={isFull ? ICONS.shrink : ICONS.expand} />
            <span>{isFull ? LEAVE : "Tam ekran"}</span>
          </button>
          <noscript>
            <a href={`#${BAR_ANCHOR}`} className={styles.toggle} aria-label={LEAVE}>
              <Icon path={ICONS.shrink} />
            </a>
          </noscript>
        </fetcher.Form>
      </section>
    </div>
  );
}
