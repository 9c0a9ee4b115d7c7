import { accessSync, constants, existsSync, mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { examine } from "~db/examine";
import { claimDatabase, shareDatabase } from "~db/lock";
import { migrate, MIGRATIONS } from "~db/migrate";
import { openDatabase } from "~db/store";
import { storageFault } from "~db/write";
import { writeBackup } from "~/features/backups/backup.server";
import { inBackupsFolder } from "~/features/backups/files.server";
import {
  finishRestore,
  isRestoreUnfinished,
  pendingPictures,
  swapDatabase,
  swapPictures,
} from "~/features/backups/swap.server";
import { addStarterGames } from "~/features/games/starters.server";
import { expectPictures } from "~/features/uploads/folder.server";
import { CommandError } from "~/lib/http/errors";
import { log } from "~/lib/runtime/log.server";
import { settings } from "~/lib/runtime/settings.server";
import { makeStatePrivate } from "./private-files";

const REFUSALS = {
  newer: "is from a newer release of Makara. Install that release again, or restore an older backup",
  damaged: "is damaged, or is no database. Put a backup in its place with makara restore",
  foreign: "is another program's database. Set DATABASE_PATH to a file of Makara's own",
};

export function prepareFolders() {
  const { DATABASE_PATH, UPLOADS_DIR } = settings;
  const folders = { DATABASE_PATH: dirname(DATABASE_PATH), UPLOADS_DIR };
  for (const [setting, folder] of Object.entries(folders)) {
    try {
      mkdirSync(folder, { recursive: true });
      accessSync(folder, constants.W_OK);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw new CommandError(`Can't write to ${folder} (${code}). Check its permissions, or set ${setting}.`);
    }
  }
  // SQLite would quietly open it for reading only.
  if (existsSync(DATABASE_PATH)) accessSync(DATABASE_PATH, constants.W_OK);
}

/** Keeps a command that is run in the wrong folder from creating a new database there. */
export function requireDatabase() {
  if (existsSync(settings.DATABASE_PATH)) return;
  throw new CommandError(
    `There is no database at ${settings.DATABASE_PATH}. Run this in the server's folder, or set DATABASE_PATH.`,
  );
}

/** New files can be read only by the user who made them, so root would make pictures that the server can't serve. */
export function requireOwnUser(command: string) {
  const owner = statSync(settings.DATABASE_PATH, { throwIfNoEntry: false })?.uid;
  if (process.getuid?.() !== 0 || !owner) return;
  throw new CommandError(
    `Run this as the user who owns the site's files: sudo -u '#${owner}' makara ${command} FILE`,
  );
}

export function claimStore() {
  if (claimDatabase(settings.DATABASE_PATH)) return;
  throw new CommandError(`Makara is already running on ${settings.DATABASE_PATH}. Stop it first.`);
}

/** Refuses a database that this release can't use. */
async function checkStore(migrations = MIGRATIONS, finish = finishRestore) {
  if (!shareDatabase(settings.DATABASE_PATH))
    throw new CommandError(`A backup is being restored to ${settings.DATABASE_PATH}. Let that end first.`);
  if (isRestoreUnfinished()) {
    claimStore();
    await finish();
  }
  const condition = examine(settings.DATABASE_PATH, migrations);
  if (condition.is === "newer" || condition.is === "damaged" || condition.is === "foreign")
    throw new CommandError(`${settings.DATABASE_PATH} ${REFUSALS[condition.is]}. It was left as it is.`);
  makeStatePrivate();
  return condition;
}

export async function requireData() {
  const condition = await checkStore();
  if (condition.is === "new") throw new CommandError("The database is still empty.");
  return condition;
}

/** One name for each migration, so that an upgrade that keeps failing doesn't fill the disk. */
export const backupBefore = (migration: string) => `before-${migration}.tar.gz`;

/** Opens the operator's data, creating or upgrading it first where needed. A server opens it `alone`. */
export async function openStore({ alone = false, migrations = MIGRATIONS } = {}) {
  prepareFolders();
  if (alone) claimStore();
  // A server moves a restore's pictures while it serves, so that a failure there doesn't keep the site down.
  const condition = await checkStore(migrations, alone ? swapDatabase : finishRestore);
  if (condition.is === "older") {
    // A server of the older release must not be running on it.
    claimStore();
    if (isRestoreUnfinished()) await finishRestore();
    await writeBackup(await inBackupsFolder(backupBefore(condition.nextMigration)));
  }

  openDatabase(settings.DATABASE_PATH);
  if (isRestoreUnfinished()) expectPictures(pendingPictures(), swapPictures);
  if (condition.is !== "current") {
    await migrate(migrations).catch((error: unknown) => {
      if (storageFault(error)) throw error;
      throw new CommandError(`The database could not be upgraded, and is as it was (${String(error)}).`);
    });
  }
  if (condition.is === "older") log.info({ from: condition.nextMigration }, "database upgraded");
  await addStarterGames();
  return { isNew: condition.is === "new" };
}
