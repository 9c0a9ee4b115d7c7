import { createContext, useContext, useEffect, useRef, useState, type ReactNode } from "react";
import { Link, useFetcher, useLocation, useNavigation } from "react-router";
import { alertOf, type Failure, type Refusal } from "~/lib/http/refusal";
import { ADMIN_ICONS } from "../admin-icons";
import { Alert } from "../Alert";
import { Icon, ICONS } from "../Icon";
import { LogoMark } from "../LogoMark";
import { Panel } from "../Panel";
import { Menu } from "./Menu";
import { PANEL_LABELS, useEndOfNotice, type PanelLink } from "./panel";
import styles from "./Shell.module.css";
import { clearAllTyped } from "./typed-store";

/** An action's message, which is shown on the next screen. */
export interface Notice {
  text: string;
  tone?: "warning" | "error";
  /** The form by which 'Geri al' takes a deletion back. */
  undo?: { action: string; fields: Record<string, string> };
  /** Leads to what the operator is likely to do next. */
  link?: { to: string; label: string };
  /** A file that was asked for before signing in. */
  download?: string;
}

const ShowAlertContext = createContext<(alert?: string) => void>(() => {});

/** For a form that leaves the screen where it is, such as a switch. The shell shows its refusal. */
export function useInPlaceForm(failure: Failure) {
  const { Form, formData, data } = useFetcher<Partial<Refusal>>();
  const showAlert = useContext(ShowAlertContext);
  const alert = alertOf(failure, data);
  useEffect(() => {
    if (data) showAlert(alert);
  }, [data, alert, showAlert]);
  return { Form, formData };
}

function Links({ links }: { links: PanelLink[] }) {
  return links.map(({ to, label, icon, isCurrent }) => (
    <Link key={to} to={to} aria-current={isCurrent ? "page" : undefined}>
      {icon && <Icon path={icon} />}
      {label}
    </Link>
  ));
}

/** On a phone it is one row that scrolls, with the current link in view. */
export function Tabs(props: { label: string; links: PanelLink[] }) {
  const ref = useRef<HTMLElement>(null);
  const hasRun = useRef(false);
  const current = props.links.findIndex(({ isCurrent }) => isCurrent);
  useEffect(() => {
    const row = ref.current;
    const link = row?.children[current];
    // If the row was scrolled before hydration, the operator is about to tap a link, so it must not move.
    const isInUse = !hasRun.current && row?.scrollLeft;
    hasRun.current = true;
    if (row && link instanceof HTMLElement && !isInUse)
      row.scrollLeft = link.offsetLeft - (row.clientWidth - link.offsetWidth) / 2;
  }, [current]);
  return (
    <nav ref={ref} aria-label={props.label} className={styles.tabs}>
      <Links links={props.links} />
    </nav>
  );
}

interface MenuProps {
  /** Unknown on the screen of an error that came before it was read. */
  username?: string;
  sections: { daily: PanelLink[]; others: PanelLink[]; help: PanelLink };
  logoutUrl: string;
}

const TITLE = "Admin Panel";
const SECTIONS_LABEL = "Bölümler";

function LastEntries({ sections, logoutUrl }: MenuProps) {
  const { Form } = useInPlaceForm("Çıkış yapılamadı");
  return (
    <Form method="post" action={logoutUrl} className={styles.sections} onSubmit={clearAllTyped}>
      <Links links={[sections.help]} />
      <a href="/" target="_blank">
        <Icon path={ICONS.newTab} />
        Siteyi Aç
      </a>
      <button>
        <Icon path={ADMIN_ICONS.logout} />
        Çıkış Yap
      </button>
    </Form>
  );
}

function Sidebar(props: MenuProps) {
  return (
    <aside className={styles.sidebar}>
      <p className={styles.title}>
        <LogoMark size={28} />
        <span>
          {TITLE} <small>{props.username}</small>
        </span>
      </p>
      <nav aria-label={SECTIONS_LABEL}>
        <div className={styles.sections}>
          <Links links={props.sections.daily} />
        </div>
        <div className={styles.sections}>
          <Links links={props.sections.others} />
        </div>
      </nav>
      <LastEntries {...props} />
    </aside>
  );
}

/** Takes the sidebar's place on a phone. */
function BottomBar(props: MenuProps) {
  const { daily, others, help } = props.sections;
  return (
    <nav aria-label={SECTIONS_LABEL} className={styles.bottomBar}>
      <Links links={daily} />
      <Menu label="Menü" isInBar isCurrent={[...others, help].some(({ isCurrent }) => isCurrent)}>
        <p className={styles.username}>{`${TITLE} · ${props.username}`}</p>
        <div className={styles.sections}>
          <Links links={others} />
        </div>
        <LastEntries {...props} />
      </Menu>
    </nav>
  );
}

export function Shell({ children, ...menu }: MenuProps & { children: ReactNode }) {
  const isLoading = useNavigation().state === "loading";
  // The alert stays until the next in-place form gets its response, or the address changes.
  const { key } = useLocation();
  const [alert, setAlert] = useState<string>();
  const [shownAt, setShownAt] = useState(key);
  if (shownAt !== key) {
    setShownAt(key);
    setAlert(undefined);
  }
  useEndOfNotice(alert);
  return (
    <Panel>
      <ShowAlertContext value={setAlert}>
        {/* A translator would change names and addresses, and leave old figures standing. */}
        <div className={styles.shell} translate="no">
          {isLoading && <div className={styles.loading} />}
          <Sidebar {...menu} />
          <BottomBar {...menu} />
          <main className={styles.main}>
            {children}
            {alert && <ErrorToast>{alert}</ErrorToast>}
          </main>
        </div>
      </ShowAlertContext>
    </Panel>
  );
}

/** Floats over the screen, so that nothing moves when it comes and goes. */
export function ErrorToast({ children }: { children: ReactNode }) {
  return (
    <div className={`${styles.toast} ${styles.stays}`}>
      <Alert>{children}</Alert>
    </div>
  );
}

export const UNDO_FAILED = "Geri alınamadı";

/** A notice with 'Geri al' or a link stays until the next screen, since it may take a moment to want either. */
export function NoticeToast({ text, tone, undo, link, download }: Notice) {
  const { Form, formData, data } = useFetcher<Partial<Refusal>>();
  // A refusal of 'Geri al' takes the text's place, so that the button can be pressed again.
  const alert = alertOf(UNDO_FAILED, data);
  return (
    <>
      <div className={styles.secondTapGuard} />
      <div className={`${styles.toast} ${undo || link ? styles.lasts : styles.fades}`}>
        <Alert tone={alert ? "error" : (tone ?? "success")}>
          <span>{alert || text}</span>
          {link && (
            <Link to={link.to} preventScrollReset>
              {link.label}
            </Link>
          )}
          {undo && (
            <Form method="post" action={undo.action} preventScrollReset>
              {Object.entries(undo.fields).map(([name, value]) => (
                <input key={name} type="hidden" name={name} value={value} />
              ))}
              <button disabled={Boolean(formData)}>{PANEL_LABELS.undo}</button>
            </Form>
          )}
        </Alert>
        {download && <meta httpEquiv="refresh" content={`0;url=${download}`} />}
      </div>
    </>
  );
}
