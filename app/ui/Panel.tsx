import type { PropsWithChildren, ReactNode } from "react";
import styles from "./Panel.module.css";

/** The light theme, and the look of form controls, for the operator's and the advertiser's screens. */
export function Panel({ children }: { children: ReactNode }) {
  return <div className={styles.panel}>{children}</div>;
}

/** A page's heading, and its cards below one another. */
export function Page({
  title,
  actions,
  children,
}: PropsWithChildren<{ title: string; actions?: ReactNode }>) {
  return (
    <div className={styles.page}>
      <header>
        <h1>{title}</h1>
        {actions}
      </header>
      {children}
    </div>
  );
}
