// The state holds passwords' hashes and other services' keys, so no other user of the machine may read it.
import { chmodSync, lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { realPathOf } from "~db/lock";
import { log } from "~/lib/runtime/log.server";
import { settings } from "~/lib/runtime/settings.server";

const GROUP_AND_OTHERS = 0o077;

const DATABASE_SUFFIXES = ["", "-wal", "-shm", "-journal", ".lock", ".use", ".sent"];
const FOLDERS = ["backups", "imports", "drawings"];

/** Covers whatever this process and its children create. */
export const makeNewFilesPrivate = () => process.umask(GROUP_AND_OTHERS);

/** For what an earlier release made, or someone copied in. Call it once the database is known to be Makara's. */
export function makeStatePrivate() {
  const { DATABASE_PATH } = settings;
  const database = realPathOf(DATABASE_PATH);
  const owner = lstatSync(database, { throwIfNoEntry: false })?.uid;
  const paths = [
    // If the setting names a link, some side files are beside it and some beside the real file.
    ...DATABASE_SUFFIXES.flatMap((suffix) => [database + suffix, DATABASE_PATH + suffix]),
    ...FOLDERS.map((name) => join(dirname(DATABASE_PATH), name)),
  ];
  for (const path of new Set(paths)) {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats || (stats.mode & GROUP_AND_OTHERS) === 0) continue;
    // The database may be in a shared folder, where a link or another user's folder isn't ours to close.
    if (stats.isSymbolicLink() || (stats.isDirectory() && stats.uid !== owner)) continue;
    try {
      chmodSync(path, stats.mode & ~GROUP_AND_OTHERS);
    } catch (error) {
      // Such as a file that this user may write but doesn't own. The site can still run.
      log.warn({ path, cause: String(error) }, "could not hide from other users");
    }
  }
}
