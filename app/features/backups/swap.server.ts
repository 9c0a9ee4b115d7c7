// Exchanges the site's files for those of an unpacked backup. Every step can be done again after a crash.
import { existsSync } from "node:fs";
import { mkdir, rename, unlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { realPathOf } from "~db/lock";
import { flush, renameDurably } from "~/lib/runtime/disk.server";
import { settings } from "~/lib/runtime/settings.server";
import {
  backupsFolder,
  forEachFile,
  inBackupsFolder,
  linkDurably,
  linkPictures,
  namesIn,
  picturesIn,
  withWorkFolder,
} from "./files.server";
import { DATABASE_NAME, UPLOADS_NAME } from "./manifest.server";
import { isWaitingName, newWaitingName } from "./replaced.server";

const DATABASE_FILES = ["-wal", "-shm", "-journal", ""];

export const databaseFile = () => realPathOf(settings.DATABASE_PATH);

/**
 * Until this folder exists nothing has changed. Once it does, the next start or command finishes the restore. It holds
 * the unpacked backup, and then also a folder with the database that was replaced.
 */
const pendingFolder = () => `${databaseFile()}.restoring`;

export const isRestoreUnfinished = () => existsSync(pendingFolder());

export const pendingPictures = () => join(pendingFolder(), UPLOADS_NAME);

/** From here on there is no way back. Returns the name under which the present site will wait to be packed. */
export async function commitRestore(unpacked: string) {
  const name = newWaitingName();
  await mkdir(join(unpacked, name));
  await renameDurably(unpacked, pendingFolder());
  return name;
}

const findWaitingName = async () => (await namesIn(pendingFolder())).find(isWaitingName);

/** The database must be closed. It is only renamed, so this takes the same time whatever the site's size. */
export async function swapDatabase() {
  const restored = join(pendingFolder(), DATABASE_NAME);
  if (!existsSync(restored)) return;
  const database = databaseFile();
  const replaced = join(pendingFolder(), (await findWaitingName()) ?? newWaitingName());
  await mkdir(replaced, { recursive: true });
  for (const suffix of DATABASE_FILES)
    if (existsSync(database + suffix))
      await rename(database + suffix, join(replaced, DATABASE_NAME + suffix));
  await flush(replaced);
  await renameDurably(restored, database);
}

/** Puts the replaced database and the present pictures among the backups, whole or not at all. */
async function setAside(name: string) {
  const path = await inBackupsFolder(name);
  if (existsSync(path)) return;
  await withWorkFolder(backupsFolder(), async (folder) => {
    for (const file of await namesIn(join(pendingFolder(), name)))
      await linkDurably(join(pendingFolder(), name, file), join(folder, file));
    await linkPictures(settings.UPLOADS_DIR, join(folder, UPLOADS_NAME));
    await renameDurably(folder, path);
  });
}

/** Ends the restore, after `swapDatabase`. The site may be open meanwhile, if nothing changes its pictures. */
export async function swapPictures() {
  const { UPLOADS_DIR } = settings;
  const name = await findWaitingName();
  if (name) {
    await setAside(name);
    await forEachFile(await picturesIn(UPLOADS_DIR), (picture) => unlink(join(UPLOADS_DIR, picture)));
    await linkPictures(pendingPictures(), UPLOADS_DIR);
  }
  // It goes all at once, since a part of it would be taken for the whole backup.
  await withWorkFolder(dirname(databaseFile()), async (folder) => {
    if (isRestoreUnfinished()) await rename(pendingFolder(), join(folder, "restored"));
    await flush(dirname(databaseFile()));
  });
}

export async function finishRestore() {
  await swapDatabase();
  await swapPictures();
}
