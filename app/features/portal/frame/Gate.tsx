import { useLocation } from "react-router";
import { pathOf } from "~/lib/http/paths";
import { useBrowserValue, useHydrated } from "~/ui/use-browser-value";
import { MESSAGES } from "~/lib/http/messages";
import type { Portal } from "../portal";
import styles from "./Gate.module.css";
import { Logo } from "./Logo";

/** The phone-only screen, which a wide window shows instead of the portal. */
export function Gate({ site, withWidth }: Pick<Portal, "site"> & { withWidth: boolean }) {
  const { pathname, search } = useLocation();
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
      {withWidth && <p className={styles.small}>{width > 0 && `Şu anki genişlik: ${width} px`}</p>}
      <figure className={styles.forWide}>
        {/* Lazy, so a phone never fetches it. */}
        <img
          // The server's page is shared, and knows nothing of this link's tags.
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
