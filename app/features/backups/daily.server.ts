import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { today } from "~/lib/days";
import { log } from "~/lib/log.server";
import { DAILY_BACKUPS_KEPT } from "./backup";
import { backupFaults, noteBackupFault, writeBackup } from "./backup.server";
import { backupsFolder, inBackupsFolder, namesIn, removeAbandonedWork } from "./files.server";

const DAILY_NAME = /^daily-\d{4}-\d\d-\d\d\.tar\.gz$/;

/** Does nothing once today has its backup. Old ones go only after a new one is safely there. */
export async function takeDailyBackup() {
  const name = `daily-${today()}.tar.gz`;
  try {
    const path = await inBackupsFolder(name);
    for (const folder of [backupsFolder(), dirname(backupsFolder())]) await removeAbandonedWork(folder);
    if (existsSync(path)) return;
    await writeBackup(path);
    delete backupFaults.daily;

    const others = (await namesIn(backupsFolder())).filter(
      (other) => DAILY_NAME.test(other) && other !== name,
    );
    for (const old of others.reverse().slice(DAILY_BACKUPS_KEPT - 1)) await rm(join(backupsFolder(), old));
    log.info({ name }, "daily backup taken");
  } catch (error) {
    log.error({ name, cause: String(error) }, "daily backup failed");
    noteBackupFault("daily", error);
  }
}
