import type { PropsWithChildren, ReactNode } from "react";
import styles from "./Table.module.css";

export type TableProps = PropsWithChildren<{ label: string; className?: string }>;

/** Scrolls sideways when it has to. Give a cell `data-number` to align its figure. */
export function Table({ label, className = "", children }: TableProps) {
  return (
    <div className={styles.scroller} role="group" aria-label={label} tabIndex={0}>
      <table className={`${styles.table} ${className}`} aria-label={label}>
        {children}
      </table>
    </div>
  );
}

export function EmptyMessage({ children }: { children: ReactNode }) {
  return <p className={styles.empty}>{children}</p>;
}
