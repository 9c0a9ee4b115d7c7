import { useState, type MouseEvent, type SubmitEvent } from "react";
import { useLocation } from "react-router";
import { Cover } from "~/features/games/Cover";
import { MESSAGES } from "~/lib/http/messages";
import { pathOf } from "~/lib/http/paths";
import type { Refusal } from "~/lib/http/refusal";
import { Icon, ICONS } from "~/ui/Icon";
import { Spinner } from "~/ui/Spinner";
import { fetchJson } from "../network";
import { useHasOverlay, useIsOnScreen } from "../on-screen";
import type { GamePage } from "../pages.server";
import styles from "./GameFrame.module.css";
import { LOAD_HINTS, useLoadHint } from "./use-load-hint";
import { useFullScreen } from "./use-full-screen";

/** The game runs as itself, but can neither open windows nor lead the visitor away from our page. */
const SANDBOX = "allow-scripts allow-same-origin allow-forms allow-pointer-lock allow-orientation-lock";

/** With `*`, because the provider redirects the frame to another of its hosts. */
const PERMISSIONS = "fullscreen *; autoplay *";

const ANCHOR = "oyun";
/** Without scripts, a link to this anchor ends a turned phone's full screen, through `:target`. */
const BAR_ANCHOR = "araclar";
const LEAVE = "Tam Ekrandan Çık";

/** Opens the phone's share sheet, or else copies the link. Returns a message for the visitor, if one is needed. */
async function share(title: string) {
  const url = location.origin + location.pathname;
  try {
    await navigator.share({ title, url });
    return "";
  } catch (error) {
    if (error instanceof Error && error.name === "AbortError") return "";
  }
  try {
    await navigator.clipboard.writeText(url);
    return "Bağlantı kopyalandı";
  } catch {
    return url;
  }
}

type ReportResult = Partial<Refusal> & { isReported?: boolean };

interface GameFrameProps {
  game: GamePage["game"];
  /** The result of a report that was posted without JavaScript. */
  posted?: ReportResult;
}

export function GameFrame({ game: { id, title, iframeUrl, covers }, posted }: GameFrameProps) {
  const { stage, isFull, staysInPage, toggle } = useFullScreen();
  const [attempt, setAttempt] = useState(0);
  const isUnderSplash = useHasOverlay() && !isFull;
  const { frame, hint, dismiss } = useLoadHint(attempt, useIsOnScreen() && !isUnderSplash);
  const { pathname, search } = useLocation();
  const [report, setReport] = useState(posted);
  const [isReporting, setIsReporting] = useState(false);
  const [shareMessage, setShareMessage] = useState("");

  /** Not a fetcher, whose post would also finish a navigation that failed earlier, and so leave the game. */
  async function sendReport(event: SubmitEvent) {
    event.preventDefault();
    setReport(undefined);
    setIsReporting(true);
    const sending = fetchJson<ReportResult>(pathOf("gameData", id), { method: "POST" });
    setReport(await sending.catch(() => ({ error: MESSAGES.noResponse })));
    setIsReporting(false);
  }

  function handleShare() {
    setShareMessage("");
    void share(title).then(setShareMessage);
  }

  function bringIntoView(event: MouseEvent) {
    event.preventDefault();
    stage.current?.scrollIntoView();
  }

  return (
    <div className={styles.game}>
      <a href={`#${ANCHOR}`} className={styles.heading} onClick={bringIntoView}>
        <strong translate="no">{title}</strong>
        <span>
          <span>Ekrana Sığdır</span>
          <Icon path={ICONS.down} size={16} />
        </span>
      </a>
      <section
        ref={stage}
        id={ANCHOR}
        className={styles.stage}
        data-full-screen={isFull || undefined}
        data-in-page={staysInPage || undefined}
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
            allow={PERMISSIONS}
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
        <form
          onSubmit={(event) => void sendReport(event)}
          method="post"
          id={BAR_ANCHOR}
          action={`${pathname}${search}#${ANCHOR}`}
          className={styles.bar}
          data-silent={hint === "silent" || undefined}
        >
          <div role="status" className={styles.messages}>
            {report?.error && <p data-result="failed">{`Bildirim gönderilemedi: ${report.error}`}</p>}
            {report?.isReported && <p data-result>Teşekkürler, bildiriminiz site yöneticisine iletildi.</p>}
            {shareMessage && <p data-result>{shareMessage}</p>}
            {hint && (
              <p className={styles.hint}>
                <span>{LOAD_HINTS[hint]}</span>
                <button type="button" aria-label="Kapat" onClick={dismiss}>
                  <Icon path={ICONS.close} size={16} />
                </button>
              </p>
            )}
          </div>
          {/* A hint opens it, and a new attempt closes it. */}
          <details key={attempt} open={hint !== undefined} suppressHydrationWarning>
            <summary>
              <Icon path={ICONS.warning} />
              <span>Sorun mu var?</span>
            </summary>
            <div className={styles.remedies}>
              <button type="button" className="needs-script" onClick={() => setAttempt(attempt + 1)}>
                <Icon path={ICONS.again} />
                <span>{MESSAGES.retry}</span>
              </button>
              <a href={iframeUrl} target="_blank" rel="noopener nofollow">
                <Icon path={ICONS.newTab} />
                <span>Yeni Sekmede Aç</span>
              </a>
              <button>
                {isReporting ? <Spinner /> : <Icon path={ICONS.flag} />}
                <span>Oyun Açılmıyor</span>
              </button>
            </div>
          </details>
          <button type="button" className="needs-script" onClick={handleShare}>
            <Icon path={ICONS.share} />
            <span>Paylaş</span>
          </button>
          <button type="button" className={`${styles.toggle} needs-script`} onClick={toggle}>
            <Icon path={isFull ? ICONS.shrink : ICONS.expand} />
            <span>{isFull ? LEAVE : "Tam Ekran"}</span>
          </button>
          <noscript>
            <a href={`#${BAR_ANCHOR}`} className={styles.toggle} aria-label={LEAVE}>
              <Icon path={ICONS.shrink} />
            </a>
          </noscript>
        </form>
      </section>
    </div>
  );
}
