import type { ReactNode } from "react";
import styles from "./InfoPage.module.css";

export function InfoPage({ title, children }: { title: string; children: ReactNode }) {
  return (
    <article className={styles.page}>
      <h1>{title}</h1>
      {children}
    </article>
  );
}
