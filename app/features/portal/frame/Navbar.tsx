import { useState } from "react";
import { Form, Link, useLocation, useMatches } from "react-router";
import { NAVBAR_SCROLL_PX } from "~/lib/constants";
import { pathOf } from "~/lib/http/paths";
import { Icon, ICONS } from "~/ui/Icon";
import { useBrowserValue } from "~/ui/use-browser-value";
import { GRID_ANCHOR } from "../grid/grid-view";
import { SEARCH_INPUT } from "../grid/SearchBox";
import { INFO_PAGES, type Portal } from "../portal";
import { Logo } from "./Logo";
import styles from "./Navbar.module.css";

const closeKeyboard = () => (document.activeElement as HTMLElement).blur();

/** The icon is a label, because a phone opens its keyboard only for a tap that itself moves the focus. */
function Search() {
  const hasOwnBox = useMatches().some(({ loaderData }) => Object(loaderData).view);
  return (
    <Form
      role={hasOwnBox ? undefined : "search"}
      action={`${pathOf("home")}#${GRID_ANCHOR}`}
      className={styles.search}
    >
      <label htmlFor={SEARCH_INPUT.id} data-keeps-search>
        <Icon path={ICONS.search} size={22} />
      </label>
      {!hasOwnBox && (
        <>
          <input {...SEARCH_INPUT} onKeyDown={({ key }) => key === "Escape" && closeKeyboard()} />
          <button type="reset" onClick={closeKeyboard}>
            Vazgeç
          </button>
        </>
      )}
    </Form>
  );
}

export function Navbar({
  site,
  cameFrom,
  withBack,
}: Pick<Portal, "site" | "cameFrom"> & { withBack: boolean }) {
  const isScrolled = useBrowserValue(() => window.scrollY > NAVBAR_SCROLL_PX, false);
  const { pathname, search, key } = useLocation();
  // `cameFrom` is the document's referrer, so it holds only for the first page.
  const [firstKey] = useState(key);
  const before = key === firstKey ? cameFrom : undefined;
  // The link's target when way-back.inline.ts doesn't handle the tap. A search result leads back to its search.
  const back =
    before ??
    pathOf("home") + (pathname.startsWith(pathOf("game")) && search.startsWith("?q=") ? search : "");
  return (
    <header className={styles.navbar} data-scrolled={isScrolled || undefined}>
      {withBack && (
        <Link
          to={back.includes("?") ? `${back}#${GRID_ANCHOR}` : back}
          // With a full referrer, that page's own 'Geri' would lead here again.
          referrerPolicy="origin"
          replace={before !== undefined}
          className={styles.back}
          aria-label="Geri"
          data-back
        >
          <Icon path={ICONS.back} size={24} />
        </Link>
      )}
      <Link to={pathOf("home")} className={styles.home}>
        <Logo site={site} />
      </Link>
      <Link to={INFO_PAGES.responsible.path} className={styles.age}>
        <span>Gerçek para yok</span> <b>18+</b>
      </Link>
      <Search />
    </header>
  );
}
