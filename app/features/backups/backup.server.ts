import { open } from "node:fs/promises";
import { dirname } from "node:path";
import { kept, storeClosing } from "~db/store";
import { picturesInPlace } from "~/features/uploads/folder.server";
import { runInChildProcess } from "~/lib/runtime/child-process.server";
import { renameDurably } from "~/lib/runtime/disk.server";
import { AppError } from "~/lib/http/errors";
import { reportNonDatabaseError } from "~/lib/runtime/faults.server";
import { createQueue } from "~/lib/runtime/queue.server";
import { log } from "~/lib/runtime/log.server";
import type { Contents } from "./backup";
import { inBackupsFolder, presentSite, withWorkFolder } from "./files.server";
import { makeRoomForBackup } from "./room.server";

const queue = createQueue(3, "başka bir yedek hazırlanıyor");

type BackupKind = "daily" | "bucket" | "download" | "replaced";

/** The latest failure of each kind of backup, until one of that kind succeeds. */
// eslint-disable-next-line no-restricted-syntax -- A restore mends none of them.
export const backupFaults: Partial<Record<BackupKind, { message: string; at: number }>> = {};

/** Why a backup or a restore failed, as a sentence that ends in a full stop. */
export const describeBackupError = (error: unknown) =>
  reportNonDatabaseError(error).message.replace(/\.?$/, ".");

export function recordBackupFault(kind: BackupKind, error: unknown) {
  backupFaults[kind] = { message: describeBackupError(error), at: Date.now() };
}

const stopping = new AbortController();

/** Cancels the backup that is being made or sent, and any later one. The next start takes the daily backup. */
export const stopBackups = () => stopping.abort();

/** Aborts when the server stops, or a restore replaces the site. */
export const backupsStopped = kept(() => AbortSignal.any([stopping.signal, storeClosing()]));

interface Archive {
  path: string;
  contents: Required<Contents>;
}

/** Makes an archive in a work folder inside `parent`, and passes it to `take` before the folder is removed. */
const withArchive = <T>(
  parent: string,
  makeRoom: () => Promise<void>,
  take: (archive: Archive) => Promise<T>,
) =>
  queue(() =>
    withWorkFolder(parent, async (folder) => {
      await picturesInPlace();
      await makeRoom();
      const options = { ...presentSite(), folder, createdAt: new Date().toISOString() };
      const archive = await runInChildProcess("archive", options, stopping.signal).catch((error: unknown) => {
        throw stopping.signal.aborted
          ? new AppError("unavailable", "Sunucu kapanıyor. Açılınca tekrar deneyin.")
          : error;
      });
      return take(archive);
    }),
  );

/** The file appears whole or not at all. While the site may be running, `makeRoom` has to protect its disk. */
export const writeBackup = (path: string, makeRoom = async () => {}) =>
  withArchive(dirname(path), makeRoom, async (archive) => {
    await renameDurably(archive.path, path);
    return archive.contents;
  });

/** A new backup whose file is already deleted, and lasts only until it is closed. */
export const openNewBackup = async () =>
  withArchive(await inBackupsFolder(), makeRoomForBackup, async ({ path, contents }) => ({
    file: await open(path),
    contents,
  }));

export async function streamBackup() {
  const { file, contents } = await openNewBackup();
  const { size } = await file.stat();
  delete backupFaults.download;
  log.info({ size }, "backup downloaded");
  return { size, contents, stream: file.createReadStream() };
}
