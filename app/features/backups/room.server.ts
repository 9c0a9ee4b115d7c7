// A backup never takes the room that the site needs.
import { rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { realPathOf } from "~db/lock";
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
  inBackupsFolder,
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

async function sizesOf({ databasePath, uploadsFolder }: SiteFiles) {
  return {
    database: await sizeOf([databasePath, `${databasePath}-wal`]),
    pictures: await sizeOf((await picturesIn(uploadsFolder)).map((name) => join(uploadsFolder, name))),
  };
}

/** The most that a backup takes while it is made: a copy of everything, and an archive that is no larger. */
const bytesForBackupOf = ({ database, pictures }: { database: number; pictures: number }) =>
  2 * (database + pictures);

const measured = kept(() => ({ bytes: 0 }));

/** Measures the present site, and remembers the result for `megabytesToFree`. */
export const measureBackup = async () => (measured().bytes = bytesForBackupOf(await sizesOf(presentSite())));

/** Negative when a backup of the site fits in the folder. */
export const bytesLackingIn = async (folder: string, site?: SiteFiles) =>
  (site ? bytesForBackupOf(await sizesOf(site)) : await measureBackup()) - (await spareBytesIn(folder));

/** How many bytes a restore has to spare. The database, the pictures and the backups may each be on a disk of their own. */
export interface Room {
  /** For all that is unpacked. */
  forAll: number;
  /** For the pictures, where they have to be copied to another disk. */
  forPictures: number;
  /** Once the replaced site has been packed. */
  forBackups: number;
}

export async function measureRoomToRestore(): Promise<Room> {
  const diskOf = async (folder: string) => ({
    id: (await stat(folder)).dev,
    spare: await spareBytesIn(folder),
  });
  const database = await diskOf(dirname(realPathOf(settings.DATABASE_PATH)));
  const uploads = await diskOf(settings.UPLOADS_DIR);
  const backups = await diskOf(await inBackupsFolder());
  const sizes = await sizesOf(presentSite());
  // What can't be linked into the backups' folder is copied there, and then leaves its own disk.
  const movedPictures = uploads.id === backups.id ? 0 : sizes.pictures;
  const movedDatabase = database.id === backups.id ? 0 : sizes.database;
  const forReplaced = bytesForBackupOf(sizes) + movedPictures + movedDatabase;
  const spareOn = ({ id, spare }: typeof backups) => spare - (id === backups.id ? forReplaced : 0);
  return {
    forAll: spareOn(database),
    forPictures: uploads.id === database.id ? Infinity : spareOn(uploads) + movedPictures,
    forBackups: spareOn(backups),
  };
}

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
