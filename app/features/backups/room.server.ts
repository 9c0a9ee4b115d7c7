// A backup never takes the room that the site needs.
import { rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { MB } from "~/lib/constants";
import { today } from "~/lib/input/days";
import { AppError } from "~/lib/http/errors";
import { formatNumber } from "~/lib/input/format";
import { log } from "~/lib/runtime/log.server";
import { settings } from "~/lib/runtime/settings.server";
import { spareBytesIn } from "~/lib/runtime/disk.server";
import { backupsFolder, namesIn, picturesIn, unlessMissing } from "./files.server";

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
  for (const path of paths) bytes += (await stat(path).catch(unlessMissing))?.size ?? 0;
  return bytes;
}

let neededBytes = 0;

/** The most that a backup takes while it is made: a copy of everything, and an archive that is no larger. */
export async function measureBackup() {
  const { DATABASE_PATH, UPLOADS_DIR } = settings;
  const pictures = (await picturesIn(UPLOADS_DIR)).map((name) => join(UPLOADS_DIR, name));
  return (neededBytes = 2 * (await sizeOf([DATABASE_PATH, `${DATABASE_PATH}-wal`, ...pictures])));
}

/** Negative when a backup fits in the folder. */
export const bytesLackingIn = async (folder: string) =>
  (await measureBackup()) - (await spareBytesIn(folder));

export const inMegabytes = (bytes: number) => Math.ceil(bytes / MB);

/** Throws if `bytes` more would have to be free on the disk. `what` names the work in the message. */
export function refuseIfLacking(bytes: number, what = "bunun") {
  if (bytes <= 0) return;
  const advice = `En az ${formatNumber(inMegabytes(bytes))} MB yer açın.`;
  throw new AppError("unavailable", `Sunucunun diskinde ${what} için yer yok. ${advice}`);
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
  return Math.max(0, inMegabytes(2 * neededBytes - (await spareBytesIn(dirname(settings.DATABASE_PATH)))));
}
