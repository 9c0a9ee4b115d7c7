import type { ReactNode } from "react";
import { formatNumber } from "~/lib/input/format";
import type { Campaign } from "./campaign";
import styles from "./GoalBar.module.css";

interface BarProps {
  /** These two are from 0 to 1. The mark is left out at either end. */
  filled: number;
  marked: number;
  markTitle: string;
  children: ReactNode;
}

function Bar({ filled, marked, markTitle, children }: BarProps) {
  const percent = (part: number) => `${Math.min(100, 100 * part).toFixed(1)}%`;
  return (
    <div className={styles.goal}>
      <p>{children}</p>
      <div className={styles.bar} aria-hidden="true">
        <span style={{ width: percent(filled) }} />
        {marked > 0 && marked < 1 && <i title={markTitle} style={{ left: percent(marked) }} />}
      </div>
    </div>
  );
}

export function GoalBar({ impressions, goal, due }: Record<"impressions" | "goal" | "due", number>) {
  return (
    <Bar filled={impressions / goal} marked={due / goal} markTitle="Şu ana dek gereken">
      <span>
        <strong>{formatNumber(impressions)}</strong> / {formatNumber(goal)} gösterim
      </span>
      <strong>%{Math.floor((100 * impressions) / goal)}</strong>
    </Bar>
  );
}

type Shares = Pick<Campaign, "impressions" | "deliveredPercent" | "duePercent"> & { sharePercent: number };

export function ShareBar({ impressions, sharePercent, deliveredPercent, duePercent }: Shares) {
  const due = duePercent ?? sharePercent;
  return (
    <Bar filled={(deliveredPercent ?? 0) / 100} marked={due / 100} markTitle="Anlaşılan pay">
      <span>
        Anlaşılan pay <strong>%{sharePercent}</strong>
        {due !== sharePercent && <span>{` (önceki paylarla ortalaması %${formatNumber(due)})`}</span>}
        {deliveredPercent !== null && (
          <span>
            , gerçekleşen <strong>%{formatNumber(deliveredPercent)}</strong>
          </span>
        )}
      </span>
      <span>{formatNumber(impressions)} gösterim</span>
    </Bar>
  );
}
