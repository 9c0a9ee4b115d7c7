import type { ReactNode } from "react";
import { describeCounts, formatSize, RESTORE_LABEL, titleOf, type Backup } from "~/features/backups/backup";
import { ButtonLink } from "~/ui/Button";
import { Note } from "~/ui/Card";
import { RowText } from "~/ui/panel/ListParts";
import { useScreen } from "~/ui/panel/panel";
import styles from "./BackupRows.module.css";

/** `reason` says why the backup was made, or where it is. */
export function BackupText({ backup, reason }: { backup: Backup; reason?: string }) {
  return (
    <RowText>
      <span>{titleOf(backup)}</span>
      {backup.isUnreadable && <Note>İçeriği okunamıyor; dosya bozuk olabilir.</Note>}
      {backup.counts && <Note>{describeCounts(backup)}</Note>}
      <Note>{[reason, formatSize(backup.size)].filter(Boolean).join(" · ")}</Note>
    </RowText>
  );
}

export function BackupRow({ children, ...text }: { backup: Backup; reason?: string; children?: ReactNode }) {
  const { dialogUrl } = useScreen();
  const { backup } = text;
  return (
    <li className={styles.row}>
      <BackupText {...text} />
      {children}
      <ButtonLink
        to={dialogUrl("restore", { name: backup.name })}
        aria-label={`${RESTORE_LABEL}: ${titleOf(backup)}`}
      >
        {RESTORE_LABEL}
      </ButtonLink>
    </li>
  );
}
