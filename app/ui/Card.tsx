import { useId, type ReactNode } from "react";
import { Link } from "react-router";
import styles from "./Card.module.css";

interface CardProps {
  title: string;
  /** The card's id, for links to it. */
  anchor?: string;
  /** Buttons that stand beside the title. */
  actions?: ReactNode;
  /** For a card that the screen's heading or tab has named already. Only screen readers get its title. */
  isTitleHidden?: boolean;
  /** For a form or a text, whose lines would be too long. */
  isNarrow?: boolean;
  children: ReactNode;
}

export function Card({ title, anchor, actions, isTitleHidden, isNarrow, children }: CardProps) {
  const id = useId();
  return (
    <section id={anchor} className={`${styles.card} ${isNarrow ? styles.narrow : ""}`} aria-labelledby={id}>
      <header className={isTitleHidden ? "visually-hidden" : undefined}>
        <h2 id={id}>{title}</h2>
        {actions}
      </header>
      {children}
    </section>
  );
}

interface BareCardProps extends Pick<CardProps, "title" | "anchor" | "children"> {
  /** For one that begins with tabs and ends with buttons, which have room of their own. */
  isDense?: boolean;
}

/** A card without a heading. Its title only names the region. */
export function BareCard({ title, anchor, isDense, children }: BareCardProps) {
  return (
    <section id={anchor} className={`${styles.card} ${isDense ? styles.dense : ""}`} aria-label={title}>
      {children}
    </section>
  );
}

/** Cards, or wide fields, side by side where there is room. */
export function CardPairs({ children }: { children: ReactNode }) {
  return <div className={styles.pairs}>{children}</div>;
}

interface Stat {
  label: string;
  value: string;
  note?: string;
  /** Where a tap on the card leads. */
  to?: string;
}

export function StatCards({ stats }: { stats: Stat[] }) {
  return (
    <dl className={styles.stats}>
      {stats.map(({ label, value, note, to }) => (
        <div key={label} className={styles.card}>
          <dt>{to ? <Link to={to}>{label}</Link> : label}</dt>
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
