import { useId, type ReactNode } from "react";
import styles from "./Card.module.css";

interface CardProps {
  title: string;
  /** The card's id, for links to it. */
  anchor?: string;
  /** Buttons that stand beside the title. */
  actions?: ReactNode;
  /** For a form or a text, whose lines would be too long. */
  isNarrow?: boolean;
  children: ReactNode;
}

export function Card({ title, anchor, actions, isNarrow, children }: CardProps) {
  const id = useId();
  return (
    <section id={anchor} className={`${styles.card} ${isNarrow ? styles.narrow : ""}`} aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {actions}
      </header>
      {children}
    </section>
  );
}

/** Cards, or wide fields, side by side where there is room. */
export function CardPairs({ children }: { children: ReactNode }) {
  return <div className={styles.pairs}>{children}</div>;
}

export function StatCards({ stats }: { stats: { label: string; value: string; note?: string }[] }) {
  return (
    <dl className={styles.stats}>
      {stats.map(({ label, value, note }) => (
        <div key={label} className={styles.card}>
          <dt>{label}</dt>
          <dd>{value}</dd>
          {note && <dd className={styles.statNote}>{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

/** A quiet line of explanation. */
export function Note({ children }: { children: ReactNode }) {
  return <p className={styles.note}>{children}</p>;
}
