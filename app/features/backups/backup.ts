export const DAILY_BACKUPS_KEPT = 7;
