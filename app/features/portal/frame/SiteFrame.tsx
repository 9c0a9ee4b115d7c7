import { useEffect, type ReactNode } from "react";
import { Link, useLocation, useMatch, useNavigation } from "react-router";
import { CoverSymbols } from "~/features/games/Cover";
import { GATE_WIDTH_PX } from "~/lib/constants";
import { MESSAGES } from "~/lib/messages";
import { forgetEarlyTaps, replayEarlyTaps } from "~/ui/early-events";
import { useBrowserValue } from "~/ui/use-browser-value";
import { OnScreenContext, sendCount, useOnceOnScreen, useOverlay } from "../attention";
import { pathOf, PATTERNS } from "../paths";
import { AGE_NOTICE, INFO_PAGES, isTurnedPhone, type Portal } from "../portal";
import { Gate } from "./Gate";
import { Logo } from "./Logo";
import { Navbar } from "./Navbar";
import styles from "./SiteFrame.module.css";

/** Only while the next page is on its way; its CSS gives up after a few seconds. */
function LoadingScreen({ site }: Pick<Portal, "site">) {
  const { location } = useNavigation();
  useOverlay(Boolean(location));
  if (!location) return null;
  return (
    <div className={styles.loading} data-game={location.pathname.startsWith(pathOf("game")) || undefined}>
      <Logo site={site} />
      <div role="progressbar" aria-label={MESSAGES.loading} />
    </div>
  );
}

function Footer() {
  return (
    <footer className={styles.footer}>
      <p>{AGE_NOTICE}</p>
      <nav aria-label="Bilgi">
        {Object.values(INFO_PAGES).map(({ path, title }) => (
          <Link key={path} to={path}>
            {title}
          </Link>
        ))}
      </nav>
    </footer>
  );
}

function VisitCounter() {
  useOnceOnScreen(() => sendCount({ visit: "" }));
  return null;
}

/** What surrounds every public page. CSS decides between the portal and the gate; scripts only follow it. */
export function SiteFrame({ site, children }: Pick<Portal, "site"> & { children: ReactNode }) {
  const isHome = useLocation().pathname === pathOf("home");
  const isGamePage = useMatch(PATTERNS.game) !== null;
  const hasGate = site.wideWindows === "gate";
  const isOnScreen = useBrowserValue(() => {
    const isGated =
      hasGate && matchMedia(`(min-width: ${GATE_WIDTH_PX}px)`).matches && !(isGamePage && isTurnedPhone());
    return !isGated && !document.hidden;
  }, false);
  useEffect(replayEarlyTaps, []);

  return (
    <div className={hasGate ? styles.gated : undefined} onClickCapture={forgetEarlyTaps}>
      <div className={styles.column}>
        <Navbar site={site} withBack={!isHome} />
        <OnScreenContext value={isOnScreen}>
          <main>
            {children}
            <LoadingScreen site={site} />
          </main>
          <VisitCounter />
        </OnScreenContext>
        <Footer />
      </div>
      {hasGate && (
        <div className={styles.gate}>
          <Gate site={site} withWidth={isGamePage} />
        </div>
      )}
      <CoverSymbols />
    </div>
  );
}
