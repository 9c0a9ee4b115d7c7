import { Link } from "react-router";
import { NAVBAR_SCROLL_PX } from "~/lib/constants";
import { pathOf } from "~/lib/http/paths";
import { Icon, ICONS } from "~/ui/Icon";
import { useBrowserValue } from "~/ui/use-browser-value";
import { RESUME_GRID } from "../grid/left-grids";
import { INFO_PAGES, type Portal } from "../portal";
import { Logo } from "./Logo";
import styles from "./Navbar.module.css";
import { useWayBack } from "./way-back";

export function Navbar({ site, withBack }: Pick<Portal, "site"> & { withBack: boolean }) {
  const isScrolled = useBrowserValue(() => window.scrollY > NAVBAR_SCROLL_PX, false);
  const { back, infoSearch } = useWayBack();
  return (
    <header className={styles.navbar} data-scrolled={isScrolled || undefined}>
      {withBack && (
        <Link to={back} state={RESUME_GRID} className={styles.back} aria-label="Geri">
          <Icon path={ICONS.back} size={24} />
        </Link>
      )}
      <Link to={pathOf("home")} className={styles.home}>
        <Logo site={site} />
      </Link>
      <Link to={INFO_PAGES.responsible.path + infoSearch} className={styles.age}>
        <span>Gerçek para yok</span> <b>18+</b>
      </Link>
    </header>
  );
}
