// A restore in the running server. The site stays open, for writing too, until its store is replaced.
import { createWriteStream } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { keepCommandsOut, shareDatabase, stopSharing } from "~db/lock";
import { inStore, replaceStore } from "~db/store";
import type { Actor } from "~/features/history/history";
import { expectPictures, picturesInPlace } from "~/features/uploads/folder.server";
import { AppError } from "~/lib/http/errors";
import { reportNonDatabaseError } from "~/lib/runtime/faults.server";
import { log } from "~/lib/runtime/log.server";
import { settings } from "~/lib/runtime/settings.server";
import { REPLACED_WAITS, type Backup } from "./backup";
import { backupFaults } from "./backup.server";
import { downloadSent, findSent, isBackupKey } from "./bucket/offsite.server";
import { backupsFolder, withWorkFolder } from "./files.server";
import { backupGone, findLocalWithCounts } from "./local.server";
import { packReplacedSites } from "./replaced.server";
import { acceptBackup, withUnpacked, type Unpacked } from "./restore.server";
import { measureRoomToRestore, refuseIfLacking } from "./room.server";
import {
  databaseFile,
  isRestoreUnfinished,
  pendingPictures,
  swapDatabase,
  swapPictures,
} from "./swap.server";

/** `name` is a file's name on the server, or a key in the bucket. */
export async function findBackup(name: string, signal: AbortSignal): Promise<Backup> {
  const found = await (isBackupKey(name) ? findSent(name, signal) : findLocalWithCounts(name));
  if (!found) throw backupGone();
  return found;
}

export const backupChanged = () =>
  new AppError("conflict", "Bu dosya, siz onaylarken başka bir yedekle değişti. Listeden yeniden seçin");

/** Refuses at once what can't fit, if it unpacks to no more than its own size. Unpacking measures it exactly. */
export async function requireRoomFor({ name, size }: Backup) {
  const { forAll, forBackups } = await measureRoomToRestore();
  refuseIfLacking(Math.max(size * (isBackupKey(name) ? 2 : 1) - forAll, -forBackups));
}

const STEPS = {
  download: "Depodan indiriliyor",
  unpack: "Yedek açılıyor ve denetleniyor",
  swap: "Yedek yerine konuyor",
  keep: "Sitenin önceki hali yedekleniyor",
};

/** The steps that `restoreLive` reports for this backup, in order. */
export const restoreStepsOf = (name: string) =>
  Object.values(STEPS).filter((step) => step !== STEPS.download || isBackupKey(name));

/** Whether a restore that has reported this step has closed the old store. */
export const isSwapStep = (step?: string) => step === STEPS.swap || step === STEPS.keep;

type OnStep = (step: string, percent?: number) => void;

async function download({ name, size }: Backup, path: string, onStep: OnStep, signal: AbortSignal) {
  onStep(STEPS.download);
  async function* receive() {
    let received = 0;
    for await (const chunk of downloadSent(name, signal)) {
      received += chunk.length;
      onStep(STEPS.download, Math.floor((100 * received) / size));
      yield chunk;
    }
  }
  await pipeline(receive, createWriteStream(path, { mode: 0o600 }));
  return path;
}

/** Commands write to the database without the server's store, so none may run while that is replaced. */
async function withoutCommands(work: () => Promise<void>) {
  const { DATABASE_PATH } = settings;
  stopSharing(DATABASE_PATH);
  try {
    if (!keepCommandsOut(DATABASE_PATH))
      throw new AppError("conflict", "Sunucuda bir makara komutu çalışıyor. Bitmesini bekleyin.");
    await work();
  } finally {
    stopSharing(DATABASE_PATH);
    shareDatabase(DATABASE_PATH);
  }
}

const RETRY_MS = 5000;

/** There is no way back by now, and half a site must not be served. */
async function swapDatabaseOrWait() {
  for (;;)
    try {
      return await swapDatabase();
    } catch (error) {
      reportNonDatabaseError(error);
      await sleep(RETRY_MS);
    }
}

/** If it throws, the site is as it was. Returns a warning if the backup is in place, but the last step has failed. */
export async function restoreLive(actor: Actor, backup: Backup, onStep: OnStep, signal: AbortSignal) {
  const { name } = backup;
  let isRestored = false;

  /** Requests wait for this, so nothing in it may take longer for a larger site. */
  async function swap(unpacked: Unpacked) {
    signal.throwIfAborted();
    await acceptBackup(unpacked, actor, { is: "current" }).catch((error: unknown) => {
      if (!isRestoreUnfinished()) throw error;
    });
    await swapDatabaseOrWait();
    expectPictures(pendingPictures(), swapPictures);
    isRestored = true;
  }

  async function restoreFrom(file: string) {
    onStep(STEPS.unpack);
    const outcome = await withUnpacked(file, { signal }, async (unpacked) => {
      if (unpacked.contents.at !== backup.at) throw backupChanged();
      onStep(STEPS.swap);
      await replaceStore(() => swap(unpacked));
      log.info({ name, by: actor.admin?.username }, "backup restored");
    });
    if ("refusal" in outcome) throw new AppError("invalid", outcome.refusal.turkish);
  }

  await picturesInPlace();
  await withoutCommands(async () => {
    if (isBackupKey(name))
      await withWorkFolder(dirname(databaseFile()), async (folder) =>
        restoreFrom(await download(backup, join(folder, "download"), onStep, signal)),
      );
    else await restoreFrom(join(backupsFolder(), name));
    onStep(STEPS.keep);
    await inStore(packReplacedSites);
  }).catch((error: unknown) => {
    if (!isRestored) throw error;
    reportNonDatabaseError(error);
  });
  return backupFaults.replaced && `Yedek geri yüklendi. ${REPLACED_WAITS} ${backupFaults.replaced.message}`;
}
