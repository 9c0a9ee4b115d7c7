// The steps of a restore, which are the same for the panel and the command.
import { existsSync } from "node:fs";
import { access, constants } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Condition } from "~db/examine";
import type { Actor } from "~/features/history/history";
import { runInChildProcess } from "~/lib/runtime/child-process.server";
import { settings } from "~/lib/runtime/settings.server";
import { carryAccessOver, readPresentAccess } from "./access.server";
import type { Contents } from "./backup";
import { foldersOf, inBackupsFolder, picturesIn, withWorkFolder } from "./files.server";
import { DATABASE_NAME } from "./manifest.server";
import { measureRoomToRestore } from "./room.server";
import { commitRestore, databaseFile } from "./swap.server";

export interface Unpacked {
  folder: string;
  contents: Required<Contents>;
}

/** A folder that can't be changed would stop the restore when there is no longer a way back. */
async function findClosedFolder() {
  const { UPLOADS_DIR } = settings;
  const withPictures = [...foldersOf(await picturesIn(UPLOADS_DIR)), "images"].map((name) =>
    join(UPLOADS_DIR, name),
  );
  for (const folder of [...withPictures, await inBackupsFolder()])
    if (
      await access(folder, constants.W_OK).then(
        () => false,
        () => existsSync(folder),
      )
    )
      return folder;
}

/** Unpacks and checks a backup beside the database. It is given to `use`, unless there is a `refusal`. */
export const withUnpacked = <T>(
  file: string,
  options: { isOnlyChecked?: boolean; signal?: AbortSignal },
  use: (unpacked: Unpacked) => Promise<T>,
) =>
  withWorkFolder(dirname(databaseFile()), async (folder) => {
    const { isOnlyChecked = false, signal } = options;
    const closed = await findClosedFolder();
    if (closed)
      return {
        refusal: {
          english: `${closed} can't be written to`,
          turkish: `Sunucudaki ${closed} klasörüne yazma izni yok`,
        },
      };
    const input = { file, folder, room: await measureRoomToRestore(), isOnlyChecked };
    const outcome = await runInChildProcess("unpack", input, signal);
    return "refusal" in outcome ? outcome : { result: await use({ folder, contents: outcome.contents }) };
  });

/**
 * Gives the backup the present site's access, and makes it the one that the next start opens. Nothing may write to the
 * present database from now on. Returns the name by which `findReplaced` finds that site later.
 */
export async function acceptBackup({ folder, contents }: Unpacked, actor: Actor, present: Condition) {
  const access = await readPresentAccess(databaseFile(), present, folder);
  await carryAccessOver(access, join(folder, DATABASE_NAME), contents, actor);
  return commitRestore(folder);
}
