export const DAILY_BACKUPS_KEPT = 7;

export const BACKUP_PATH = "/admin/backup";
/** In the settings screen's address after a download that failed. */
export const FAILED_PARAM = "backupFailed";
export const CARD_ID = "yedek";
