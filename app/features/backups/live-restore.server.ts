// A restore in the running server. Visitors are served until the swap itself.
import { createWriteStream } from "node:fs";
import { rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { keepCommandsOut, shareDatabase, stopSharing } from "~db/lock";
import type { Actor } from "~/features/history/history";
import { AppError } from "~/lib/http/errors";
import { DAY_MS, isWithinLast } from "~/lib/input/days";
import { renameDurably, spareBytesIn } from "~/lib/runtime/disk.server";
import { host } from "~/lib/runtime/host.server";
import { log } from "~/lib/runtime/log.server";
import { settings } from "~/lib/runtime/settings.server";
import { downloadSent, findSent, isBackupKey } from "./bucket/offsite.server";
import { backupsFolder, inBackupsFolder, namesIn, unlessMissing, withWorkFolder } from "./files.server";
import { restoreBackup } from "./restore.server";
import { bytesLackingIn, refuseIfLacking } from "./room.server";

export const UPLOADED_NAME = "uploaded.tar.gz";

/** The backups on the server, the latest first. */
export async function listKept() {
  const kept = [];
  for (const name of await namesIn(backupsFolder())) {
    if (!/^[^.].*\.tar(\.gz)?$/.test(name)) continue;
    const stats = await stat(join(backupsFolder(), name)).catch(unlessMissing);
    if (stats?.isFile()) kept.push({ name, size: stats.size, at: stats.mtimeMs });
  }
  return kept.sort((a, b) => b.at - a.at);
}

/** Keeps a file that an owner sends, in the place of the last such one. Nothing reads it until it is restored. */
export async function keepUploaded(bytes: AsyncIterable<Uint8Array>, size: number) {
  refuseIfLacking(size - (await spareBytesIn(await inBackupsFolder())));
  await withWorkFolder(backupsFolder(), async (folder) => {
    const path = join(folder, UPLOADED_NAME);
    await host.withoutRequestTimeout(() => pipeline(bytes, createWriteStream(path, { mode: 0o600 })));
    await renameDurably(path, join(backupsFolder(), UPLOADED_NAME));
  });
}

export async function purgeUploadedBackup() {
  const uploaded = (await listKept()).find(({ name }) => name === UPLOADED_NAME);
  if (uploaded && Date.now() - uploaded.at > DAY_MS) await rm(join(backupsFolder(), UPLOADED_NAME));
}

/** `name` is a file's name on the server, or a key in the bucket. */
export async function findBackup(name: string, signal: AbortSignal) {
  const isSent = isBackupKey(name);
  const found = isSent ? await findSent(name, signal) : (await listKept()).find((kept) => kept.name === name);
  if (!found) throw new AppError("notFound", "Bu yedek artık yok");
  return { name, isSent, size: found.size, at: found.at };
}

let restoredAt = 0;

/** A restore signs everyone out, so the login page reports its success. */
export const wasJustRestored = () => isWithinLast(10 * 60_000, restoredAt);

/** Room for unpacking, as a multiple of the archive's size. Only the database compresses, to about a quarter. */
const UNPACKED_TIMES = 3;

const STEPS = {
  download: "Kovadan indiriliyor",
  unpack: "Yedek açılıyor ve denetleniyor",
  keep: "Sitenin şimdiki hali yedekleniyor",
  swap: "Yedek yerine konuyor",
};

/** The steps that `restoreLive` reports for this backup, in order. */
export const restoreStepsOf = (name: string) =>
  Object.values(STEPS).filter((step) => step !== STEPS.download || isBackupKey(name));

export async function restoreLive(
  actor: Actor,
  name: string,
  onStep: (step: string, percent?: number) => void,
  signal: AbortSignal,
) {
  const { isSent, size } = await findBackup(name, signal);
  const lacking = (await bytesLackingIn(await inBackupsFolder())) + size * (UNPACKED_TIMES + Number(isSent));
  refuseIfLacking(lacking);

  await withWorkFolder(backupsFolder(), async (folder) => {
    const file = isSent ? join(folder, "download") : join(backupsFolder(), name);
    async function* download() {
      let received = 0;
      for await (const chunk of downloadSent(name, signal)) {
        received += chunk.length;
        onStep(STEPS.download, Math.floor((100 * received) / size));
        yield chunk;
      }
    }
    if (isSent) await pipeline(download, createWriteStream(file, { mode: 0o600 }));

    const { DATABASE_PATH } = settings;
    stopSharing(DATABASE_PATH);
    try {
      if (!keepCommandsOut(DATABASE_PATH))
        throw new AppError("conflict", "Sunucuda bir makara komutu çalışıyor. Bitmesini bekleyin.");
      // A change from here on would be lost: it would be in neither the restored site nor the backup of the old one.
      host.closedTo = "changes";
      onStep(STEPS.unpack);
      const outcome = await restoreBackup(file, actor, {
        signal,
        beforeKeeping: () => onStep(STEPS.keep),
        whileClosed(swap) {
          onStep(STEPS.swap);
          return host.whileClosed(async () => {
            await swap();
            restoredAt = Date.now();
          });
        },
      });
      if ("refusal" in outcome) throw new AppError("invalid", outcome.refusal.turkish);
      log.info({ name, by: actor.admin?.username }, "backup restored");
    } finally {
      host.closedTo = undefined;
      stopSharing(DATABASE_PATH);
      shareDatabase(DATABASE_PATH);
    }
  });
}
