import { useState, type ReactNode } from "react";
import styles from "./Campaigns.module.css";

interface FoldedCardProps {
  title: string;
  /** Whether it begins open. From then on the operator decides. */
  isOpen?: boolean;
  children: ReactNode;
}

/** A card that is rarely needed, and shows only its title until it is pressed. */
export function FoldedCard({ title, isOpen = false, children }: FoldedCardProps) {
  const [wasOpen] = useState(isOpen);
  return (
    <details className={styles.folded} open={wasOpen} suppressHydrationWarning>
      <summary>
        <h2>{title}</h2>
      </summary>
      <div>{children}</div>
    </details>
  );
}
