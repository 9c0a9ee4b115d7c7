import { useEffect, useState } from "react";
import { createPath, useNavigate, type Location } from "react-router";
import { GAME_MESSAGES } from "~/features/games/messages";
import { MESSAGES } from "~/lib/http/messages";
import { pathOf } from "~/lib/http/paths";
import { Spinner } from "~/ui/Spinner";
import { useOverlay } from "../on-screen";
import { onNavigationFailed } from "../network";
import type { Portal } from "../portal";
import { Logo } from "./Logo";
import { FailureNotice } from "./Notice";
import styles from "./PendingPage.module.css";

/** Shown while the next page is on its way: the loading screen, then a small loading strip, then an error. */
export function PendingPage({ site, to }: Pick<Portal, "site"> & { to: Location }) {
  const [phase, setPhase] = useState<"waiting" | "failed" | "closed">("waiting");
  const navigate = useNavigate();
  const isGame = to.pathname.startsWith(pathOf("game"));
  // After Back, the address bar already shows the page that failed, so typing doesn't close the message.
  const replace = createPath(to) === createPath(location);
  useOverlay(phase === "waiting");

  useEffect(() => {
    if (phase !== "failed" || replace) return;
    // A visitor who starts a search has given up on that page.
    const close = () => setPhase("closed");
    document.addEventListener("input", close);
    return () => document.removeEventListener("input", close);
  }, [phase, replace]);

  useEffect(() => onNavigationFailed(() => setPhase("failed")), []);

  if (phase === "closed") return null;
  if (phase === "failed") {
    return (
      <FailureNotice
        text={isGame ? GAME_MESSAGES.loadFailed : MESSAGES.pageFailed}
        onRetry={() => void navigate(createPath(to), { state: to.state, replace })}
        onClose={replace ? undefined : () => setPhase("closed")}
      />
    );
  }
  return (
    <div className={styles.pending} data-game={isGame || undefined}>
      <div className={styles.screen}>
        <Logo site={site} />
        <div role="progressbar" aria-label={MESSAGES.loading} />
      </div>
      <p className={styles.strip}>
        <Spinner />
        <span>{MESSAGES.loading}</span>
      </p>
    </div>
  );
}
