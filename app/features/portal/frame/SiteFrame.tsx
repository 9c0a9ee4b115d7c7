import { useDeferredValue, useEffect, type MouseEvent, type ReactNode } from "react";
import { Link, useLocation, useMatch, useNavigate, useNavigation } from "react-router";
import { CoverSymbols } from "~/features/games/Cover";
import { GATE_WIDTH_PX } from "~/lib/constants";
import { pathOf, PATTERNS } from "~/lib/http/paths";
import { Icon, ICONS } from "~/ui/Icon";
import { useBrowserValue } from "~/ui/use-browser-value";
import { MESSAGES } from "~/lib/http/messages";
import { sendWithArrival } from "../arrival";
import { interceptClick } from "../grid/GameTile";
import { OnceOnScreen, OnScreenContext, sendCount, useOnce } from "../on-screen";
import { INFO_PAGES, isTurnedPhone, type Portal } from "../portal";
import { Gate } from "./Gate";
import { Navbar } from "./Navbar";
import { PendingPage } from "./PendingPage";
import styles from "./SiteFrame.module.css";

/** early-events.inline.ts marks the buttons that are tapped before React can handle them. */
const tappedButtons = () => document.querySelectorAll<HTMLElement>("[data-tapped]");

function NextPage({ site }: Pick<Portal, "site">) {
  const { location } = useNavigation();
  // Deferred, so that a page that is there at once, as after Back, doesn't wait for a loading screen to be built.
  const isWaiting = useDeferredValue(location !== undefined);
  return location && isWaiting && <PendingPage key={location.key} site={site} to={location} />;
}

function Footer({ links, accounts }: Pick<Portal, "links" | "accounts">) {
  return (
    <footer className={styles.footer}>
      {accounts.length > 0 && (
        <nav aria-label="Sosyal medya" className={styles.accounts}>
          {accounts.map(({ href, title }) => (
            <a key={title} href={href} target="_blank" rel="me noopener">
              {title}
            </a>
          ))}
        </nav>
      )}
      <p>{MESSAGES.ageNotice}</p>
      <nav aria-label="Bilgi">
        {[...links, ...Object.values(INFO_PAGES)].map(({ path, title }) => (
          <Link key={path} to={path}>
            {title}
          </Link>
        ))}
      </nav>
    </footer>
  );
}

function ToTop() {
  const isFarDown = useBrowserValue(() => window.scrollY > 2 * window.innerHeight, false);
  return (
    isFarDown && (
      <button
        className={styles.toTop}
        aria-label="Başa dön"
        data-keeps-search
        onClick={() => window.scrollTo(0, 0)}
      >
        <Icon path={ICONS.up} size={24} />
      </button>
    )
  );
}

/** A component of its own, so that only the context's consumers are rendered again when its value changes at hydration. */
function OnScreen({ hasGate, children }: { hasGate: boolean; children: ReactNode }) {
  const isGamePage = useMatch(PATTERNS.game) !== null;
  const isOnScreen = useBrowserValue(() => {
    const isGated =
      hasGate && matchMedia(`(min-width: ${GATE_WIDTH_PX}px)`).matches && !(isGamePage && isTurnedPhone());
    return !isGated && !document.hidden;
  }, false);
  const isVisible = useBrowserValue(() => !document.hidden, false);
  // Counts the people who first get the phone-only screen, except those who only have to turn their phone.
  useOnce(isVisible, () => {
    if (!isOnScreen && !isTurnedPhone()) sendCount({ gate: "" });
  });
  return <OnScreenContext value={isOnScreen}>{children}</OnScreenContext>;
}

/** What surrounds every public page. CSS decides between the portal and the gate; scripts only follow it. */
export function SiteFrame({ site, links, accounts, cameFrom, children }: Portal & { children: ReactNode }) {
  const navigate = useNavigate();
  /** An article's cards and links come as HTML. They go through the router too, so that a failure leaves the page. */
  function openLink(event: MouseEvent) {
    const link = (event.target as Element).closest<HTMLAnchorElement>("a[data-page]");
    if (link && interceptClick(event)) void navigate(link.pathname);
  }
  const isHome = useLocation().pathname === pathOf("home");
  const isCategoryPage = useMatch(PATTERNS.category) !== null;
  const isProviderPage = useMatch(PATTERNS.provider) !== null;
  const hasGate = site.wideWindows === "gate";
  useEffect(() => tappedButtons().forEach((button) => button.click()), []);

  return (
    <div
      className={hasGate ? styles.gated : undefined}
      data-wide={hasGate ? undefined : ""}
      // React handles this click itself, so it must not be replayed.
      onClickCapture={() => tappedButtons().forEach((button) => delete button.dataset.tapped)}
    >
      <div className={styles.column}>
        <Navbar site={site} cameFrom={cameFrom} withBack={!isHome} />
        <OnScreen hasGate={hasGate}>
          <main onClick={openLink}>
            {children}
            <NextPage site={site} />
            {(isHome || isCategoryPage || isProviderPage) && <ToTop />}
          </main>
          <OnceOnScreen act={() => sendWithArrival({ visit: "" })} />
        </OnScreen>
        <Footer links={links} accounts={accounts} />
      </div>
      {hasGate && <Gate site={site} />}
      <CoverSymbols />
    </div>
  );
}
