import type { ReactNode } from "react";
import { Form, NavLink, useNavigation } from "react-router";
import { ADMIN_ICONS } from "../admin-icons";
import { Icon, ICONS } from "../Icon";
import { LogoMark } from "../LogoMark";
import { Panel } from "../Panel";
import { DASHBOARD_PATH } from "./panel";
import styles from "./Shell.module.css";

const SECTIONS = [
  { to: DASHBOARD_PATH, label: "Dashboard", icon: ADMIN_ICONS.dashboard },
  { to: "/admin/reports", label: "Raporlar", icon: ADMIN_ICONS.chart },
  { to: "/admin/settings", label: "Ayarlar", icon: ADMIN_ICONS.sliders },
];

export function Shell({ children }: { children: ReactNode }) {
  const isLoading = useNavigation().state === "loading";
  return (
    <Panel>
      <div className={styles.shell}>
        {isLoading && <div className={styles.loading} />}
        <aside className={styles.sidebar}>
          <p className={styles.title}>
            <LogoMark size={28} />
            Admin Panel
          </p>
          <nav aria-label="Bölümler">
            {SECTIONS.map(({ to, label, icon }) => (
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
export function Toast({ fades, children }: { fades?: boolean; children: ReactNode }) {
  return <div className={`${styles.toast} ${fades ? styles.fades : styles.stays}`}>{children}</div>;
}
