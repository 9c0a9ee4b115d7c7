// A backup never takes the room that the site needs.
import { rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { kept } from "~db/store";
import { MB } from "~/lib/constants";
import { today } from "~/lib/input/days";
import { AppError } from "~/lib/http/errors";
import { formatNumber } from "~/lib/input/format";
import { log } from "~/lib/runtime/log.server";
import { settings } from "~/lib/runtime/settings.server";
import { spareBytesIn } from "~/lib/runtime/disk.server";
import {
  backupsFolder,
  forEachFile,
  namesIn,
  picturesIn,
  presentSite,
  unlessMissing,
  type SiteFiles,
} from "./files.server";

const DAILY_NAME = /^daily-\d{4}-\d\d-\d\d\.tar\.gz$/;
export const dailyName = () => `daily-${today()}.tar.gz`;

/** The daily backups' paths, in the order of deletion: any with a future date, and then the oldest. */
export async function listDailies() {
  const names = (await namesIn(backupsFolder())).filter((name) => DAILY_NAME.test(name));
  const isAhead = (name: string) => Number(name > dailyName());
  return names.sort((a, b) => isAhead(b) - isAhead(a)).map((name) => join(backupsFolder(), name));
}

async function sizeOf(paths: string[]) {
  let bytes = 0;
  await forEachFile(paths, async (path) => {
    const stats = await stat(path).catch(unlessMissing);
    bytes += stats?.size ?? 0;
  });
  return bytes;
}

/** The most that a backup takes while it is made: a copy of everything, and an archive that is no larger. */
async function bytesForBackup({ databasePath, uploadsFolder }: SiteFiles) {
  const pictures = (await picturesIn(uploadsFolder)).map((name) => join(uploadsFolder, name));
  return 2 * (await sizeOf([databasePath, `${databasePath}-wal`, ...pictures]));
}

const measured = kept(() => ({ bytes: 0 }));

/** Measures the present site, and remembers the result for `megabytesToFree`. */
export const measureBackup = async () => (measured().bytes = await bytesForBackup(presentSite()));

/** Negative when a backup of the site fits in the folder. */
export const bytesLackingIn = async (folder: string, site?: SiteFiles) =>
  (await (site ? bytesForBackup(site) : measureBackup())) - (await spareBytesIn(folder));

export const inMegabytes = (bytes: number) => Math.ceil(bytes / MB);

/** `what` names the work for which `bytes` more would have to be free on the disk. */
export const describeLack = (bytes: number, what = "bunun") =>
  `Sunucunun diskinde ${what} için yer yok. En az ${formatNumber(inMegabytes(bytes))} MB yer açın.`;

export function refuseIfLacking(bytes: number, what?: string) {
  if (bytes > 0) throw new AppError("unavailable", describeLack(bytes, what));
}

/** Drops old dailies as far as needed, but never the latest, and none if the backup still wouldn't fit. */
export async function makeRoomForBackup() {
  let lacking = await bytesLackingIn(backupsFolder());
  const old = (await listDailies()).slice(0, -1);
  refuseIfLacking(lacking - (await sizeOf(old)), "yedek");
  for (const path of old) {
    if (lacking <= 0) break;
    lacking -= await sizeOf([path]);
    await rm(path);
    log.warn({ path }, "old backup dropped to make room");
  }
}

/** How many megabytes to free, once there is no longer room for two more backups. */
export async function megabytesToFree() {
  return Math.max(
    0,
    inMegabytes(2 * measured().bytes - (await spareBytesIn(dirname(settings.DATABASE_PATH)))),
  );
}
