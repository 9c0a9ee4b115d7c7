import { useState, type ReactNode } from "react";
import { Form, NavLink, useFetcher, useLocation, useNavigation } from "react-router";
import type { Refusal } from "~/lib/http/refusal";
import { ADMIN_ICONS } from "../admin-icons";
import { Alert } from "../Alert";
import { Icon, ICONS } from "../Icon";
import { LogoMark } from "../LogoMark";
import { Panel } from "../Panel";
import {
  ACCOUNT_PATH,
  CAMPAIGNS_PATH,
  DASHBOARD_PATH,
  HISTORY_PATH,
  LIBRARY_PATH,
  PANEL_LABELS,
  REPORTS_PATH,
  SETTINGS_PATH,
  TRASH_PATH,
} from "./panel";
import styles from "./Shell.module.css";

const SECTIONS = [
  { to: DASHBOARD_PATH, label: "Dashboard", icon: ADMIN_ICONS.dashboard },
  { to: LIBRARY_PATH, label: PANEL_LABELS.games, icon: ADMIN_ICONS.stack },
  { to: CAMPAIGNS_PATH, label: PANEL_LABELS.campaigns, icon: ADMIN_ICONS.megaphone },
  { to: REPORTS_PATH, label: PANEL_LABELS.reports, icon: ADMIN_ICONS.chart },
  { to: HISTORY_PATH, label: PANEL_LABELS.history, icon: ADMIN_ICONS.clock },
  { to: TRASH_PATH, label: PANEL_LABELS.trash, icon: ADMIN_ICONS.trash },
];
const LAST_SECTIONS = {
  owner: { to: SETTINGS_PATH, label: PANEL_LABELS.settings, icon: ADMIN_ICONS.sliders },
  editor: { to: ACCOUNT_PATH, label: PANEL_LABELS.account, icon: ADMIN_ICONS.person },
};

/** What the last action says on the next screen. */
export interface Notice {
  text: string;
  tone?: "warning" | "error";
  /** The deletion that 'Geri al' takes back. */
  undo?: { kind: "game" | "ad" | "campaign"; deletion: string };
  /** A file that was asked for before signing in. */
  download?: string;
}

interface ShellProps {
  /** Unknown on the screen of an error that came before it was read. */
  admin?: { username: string; role: keyof typeof LAST_SECTIONS };
  children: ReactNode;
}

export function Shell({ admin, children }: ShellProps) {
  const isLoading = useNavigation().state === "loading";
  return (
    <Panel>
      {/* A translator would change names and addresses, and leave old figures standing. */}
      <div className={styles.shell} translate="no">
        {isLoading && <div className={styles.loading} />}
        <aside className={styles.sidebar}>
          <p className={styles.title}>
            <LogoMark size={28} />
            <span>
              Admin Panel <small>{admin?.username}</small>
            </span>
          </p>
          <nav aria-label="Bölümler">
            {SECTIONS.concat(admin ? LAST_SECTIONS[admin.role] : []).map(({ to, label, icon }) => (
              <NavLink key={to} to={to} className={styles.item}>
                <Icon path={icon} size={18} />
                {label}
              </NavLink>
            ))}
          </nav>
          <Form method="post" action="/admin/logout">
            <a href="/" target="_blank" className={styles.item}>
              <Icon path={ICONS.newTab} size={18} />
              <span className={styles.wideOnly}>Siteyi Aç</span>
            </a>
            <button className={styles.item}>
              <Icon path={ADMIN_ICONS.logout} size={18} />
              Çıkış Yap
            </button>
          </Form>
        </aside>
        <main className={styles.main}>{children}</main>
      </div>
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

/** One with 'Geri al' stays until the next screen, since it may take a moment to notice the mistake. */
export function NoticeToast({ text, tone, undo, download }: Notice) {
  const { pathname, search, key } = useLocation();
  const [shownAt] = useState(key);
  // Not a navigation, whose failure would end on the trash's screen.
  const fetcher = useFetcher<Refusal>();
  const error = fetcher.data?.error;
  if (undo && key !== shownAt) return null;
  return (
    <div className={`${styles.toast} ${undo ? styles.lasts : styles.fades}`}>
      <Alert tone={error ? "error" : (tone ?? "success")}>
        <span>{error ?? text}</span>
        {undo && (
          <fetcher.Form method="post" action={TRASH_PATH} preventScrollReset>
            {Object.entries({ ...undo, returnTo: pathname + search }).map(([name, value]) => (
              <input key={name} type="hidden" name={name} value={value} />
            ))}
            <button disabled={fetcher.state !== "idle"}>{PANEL_LABELS.undo}</button>
          </fetcher.Form>
        )}
      </Alert>
      {download && <meta httpEquiv="refresh" content={`0;url=${download}`} />}
    </div>
  );
}
