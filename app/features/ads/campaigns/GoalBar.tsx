import { formatNumber } from "~/lib/input/format";
import styles from "./GoalBar.module.css";

interface GoalBarProps {
  impressions: number;
  goal: number;
  /** Marked on the bar while it lies ahead of the start and before the end. */
  due: number;
}

export function GoalBar({ impressions, goal, due }: GoalBarProps) {
  const percent = (count: number) => `${Math.min(100, (100 * count) / goal).toFixed(1)}%`;
  return (
    <div className={styles.goal}>
      <p>
        <span>
          <strong>{formatNumber(impressions)}</strong> / {formatNumber(goal)} gösterim
        </span>
        <strong>%{Math.floor((100 * impressions) / goal)}</strong>
      </p>
      <div className={styles.bar} aria-hidden="true">
        <span style={{ width: percent(impressions) }} />
        {due > 0 && due < goal && <i title="Şu ana dek gereken" style={{ left: percent(due) }} />}
      </div>
    </div>
  );
}
