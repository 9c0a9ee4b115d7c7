import { useLocation, useMatch } from "react-router";
import { pathOf, PATTERNS } from "~/lib/http/paths";
import { useBrowserValue, useHydrated } from "~/ui/use-browser-value";
import { MESSAGES } from "~/lib/http/messages";
import type { Portal } from "../portal";
import styles from "./Gate.module.css";
import { Logo } from "./Logo";

/** The phone-only screen, which a wide window shows instead of the portal. */
export function Gate({ site }: Pick<Portal, "site">) {
  const { pathname, search } = useLocation();
  const isGamePage = useMatch(PATTERNS.game) !== null;
  const width = useBrowserValue(() => window.innerWidth, 0);
  return (
    <main className={styles.gate}>
      <h1>
        <Logo site={site} />
      </h1>
      <p>
        <strong>Bu site mobil cihazlar için optimize edilmiştir.</strong>
        <span className={styles.forWide}>Lütfen bir mobil cihaz kullanın ya da pencerenizi daraltın.</span>
        <span className={styles.forTurned}>Devam etmek için telefonunuzu dik çevirin.</span>
      </p>
      {isGamePage && <p className={styles.small}>{width > 0 && `Şu anki genişlik: ${width} px`}</p>}
      <figure className={styles.forWide}>
        {/* Lazy, so a phone never fetches it. */}
        <img
          // Rendered again after hydration, because the server's cached page lacks this address's tracking parameters.
          key={String(useHydrated())}
          src={`${pathOf("qr")}?${new URLSearchParams({ path: pathname + search })}`}
          alt="Bu sayfanın QR kodu"
          width={176}
          height={176}
          loading="lazy"
        />
        <figcaption className={styles.small}>Telefonunuzun kamerasıyla okutun</figcaption>
      </figure>
      <p className={styles.small}>{MESSAGES.ageNotice}</p>
    </main>
  );
}
