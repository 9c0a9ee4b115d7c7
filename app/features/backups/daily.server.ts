import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname } from "node:path";
import { log } from "~/lib/runtime/log.server";
import { DAILY_BACKUPS_KEPT } from "./backup";
import { backupFaults, backupsStopped, recordBackupFault, writeBackup } from "./backup.server";
import { backupsFolder, inBackupsFolder, removeAbandonedWork } from "./files.server";
import { dailyName, listDailies, makeRoomForBackup, measureBackup } from "./room.server";

/** Does nothing once today has its backup. Old backups are deleted after a new one is written, or to make room. */
export async function takeDailyBackup() {
  const name = dailyName();
  try {
    const path = await inBackupsFolder(name);
    for (const folder of [backupsFolder(), dirname(backupsFolder())]) await removeAbandonedWork(folder);
    await measureBackup();
    const isDue = !existsSync(path);
    if (isDue) await writeBackup(path, makeRoomForBackup);
    delete backupFaults.daily;
    if (!isDue) return;

    for (const old of (await listDailies()).slice(0, -DAILY_BACKUPS_KEPT)) await rm(old);
    log.info({ name }, "daily backup taken");
  } catch (error) {
    if (backupsStopped().aborted) return;
    log.error({ name, cause: String(error) }, "daily backup failed");
    recordBackupFault("daily", error);
  }
}
