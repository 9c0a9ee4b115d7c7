import type { ReactNode } from "react";
import { formatNumber } from "~/lib/input/format";
import type { CampaignRow } from "./progress.server";
import styles from "./GoalBar.module.css";

interface BarProps {
  /** `filled` and `marked` are from 0 to 1. A mark at either end isn't drawn. */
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

type Progress = Pick<
  CampaignRow,
  "impressions" | "goalImpressions" | "due" | "sharePercent" | "deliveredPercent" | "duePercent"
>;

/** A campaign with neither a goal nor a share has no bar. */
export function ProgressBar(campaign: Progress) {
  const { impressions, goalImpressions: goal, sharePercent, deliveredPercent } = campaign;
  if (goal)
    return (
      <Bar filled={impressions / goal} marked={campaign.due / goal} markTitle="Şu ana dek gereken">
        <span>
          <strong>{formatNumber(impressions)}</strong> / {formatNumber(goal)} gösterim
        </span>
        <strong>%{Math.floor((100 * impressions) / goal)}</strong>
      </Bar>
    );
  if (!sharePercent) return null;
  const due = campaign.duePercent ?? sharePercent;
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
