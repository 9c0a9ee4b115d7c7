import { Link } from "react-router";
import { RESUME_HOME, useHomeAddress } from "~/features/games/last-home";
import { NAVBAR_SCROLL_PX } from "~/lib/constants";
import { Icon, ICONS } from "~/ui/Icon";
import { useBrowserValue } from "~/ui/use-browser-value";
import { Logo } from "./Logo";
import styles from "./Navbar.module.css";
import { INFO_PAGES, type Portal } from "./portal";

export function Navbar({ site, withBack }: Pick<Portal, "site"> & { withBack: boolean }) {
  const isScrolled = useBrowserValue(() => window.scrollY > NAVBAR_SCROLL_PX, false);
  const homeAddress = useHomeAddress();
  return (
    <header className={styles.navbar} data-scrolled={isScrolled || undefined}>
      {withBack && (
        <Link to={homeAddress} state={RESUME_HOME} className={styles.back} aria-label="Geri">
          <Icon path={ICONS.back} size={24} />
        </Link>
      )}
      <Link to="/" className={styles.home}>
        <Logo site={site} />
      </Link>
      <Link to={INFO_PAGES.responsible.path} className={styles.age}>
        <span>Gerçek para yok</span> <b>18+</b>
      </Link>
    </header>
  );
}
