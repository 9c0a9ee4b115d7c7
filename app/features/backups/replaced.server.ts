// The site that a restore has replaced. It waits in a hidden folder among the backups until it has been packed.
import { existsSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { picturesInPlace } from "~/features/uploads/folder.server";
import { runInChildProcess } from "~/lib/runtime/child-process.server";
import { renameDurably } from "~/lib/runtime/disk.server";
import { log } from "~/lib/runtime/log.server";
import { backupFaults, backupsStopped, recordBackupFault } from "./backup.server";
import { backupsFolder, namesIn, picturesIn, removeFolder, withWorkFolder } from "./files.server";
import { DATABASE_NAME, UPLOADS_NAME } from "./manifest.server";
import { bytesLackingIn, refuseIfLacking } from "./room.server";

const WAITING_NAME = /^\.replaced-(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d)-(\d{3})Z$/;

export const newWaitingName = () => `.replaced-${new Date().toISOString().replace(/[:.]/g, "-")}`;

export const isWaitingName = (name: string) => WAITING_NAME.test(name);

/** Where a replaced site is: packed, or as it was if it can't be, or still waiting. An empty one is nowhere. */
export const findReplaced = (name: string) =>
  [`${name.slice(1)}.tar.gz`, name.slice(1), name]
    .map((name) => join(backupsFolder(), name))
    .find(existsSync);

async function pack(name: string) {
  const waiting = join(backupsFolder(), name);
  const path = join(backupsFolder(), name.slice(1));
  const site = { databasePath: join(waiting, DATABASE_NAME), uploadsFolder: join(waiting, UPLOADS_NAME) };
  const isEmpty = !existsSync(site.databasePath) && (await picturesIn(site.uploadsFolder)).length === 0;
  await withWorkFolder(backupsFolder(), async (folder) => {
    if (!isEmpty && !existsSync(`${path}.tar.gz`)) {
      refuseIfLacking(await bytesLackingIn(folder, site), "yedek");
      const createdAt = name.replace(WAITING_NAME, "$1:$2:$3.$4Z");
      const archive = await runInChildProcess("salvage", { ...site, folder, createdAt }, backupsStopped());
      if (!archive) return renameDurably(waiting, path);
      await renameDurably(archive.path, `${path}.tar.gz`);
    }
    await removeFolder(waiting);
  });
}

const queue = pLimit(1);

/** Makes a backup of each replaced site that is waiting. After a failure, the next call tries again. */
export const packReplacedSites = () =>
  queue(async () => {
    try {
      await picturesInPlace();
      for (const name of (await namesIn(backupsFolder())).filter(isWaitingName)) await pack(name);
      delete backupFaults.replaced;
    } catch (error) {
      if (backupsStopped().aborted) return;
      log.error({ cause: String(error) }, "the replaced site isn't packed yet");
      recordBackupFault("replaced", error);
    }
  });
