// The steps of a restore, which are the same for the panel and the command.
import { stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Condition } from "~db/examine";
import type { Actor } from "~/features/history/history";
import { runInChildProcess } from "~/lib/runtime/child-process.server";
import { spareBytesIn } from "~/lib/runtime/disk.server";
import { settings } from "~/lib/runtime/settings.server";
import { carryAccessOver, readPresentAccess } from "./access.server";
import type { Contents } from "./backup";
import { withWorkFolder } from "./files.server";
import { DATABASE_NAME } from "./manifest.server";
import { bytesLackingIn } from "./room.server";
import { commitRestore, databaseFile } from "./swap.server";

export interface Unpacked {
  folder: string;
  contents: Required<Contents>;
}

/** What a backup may take when it is unpacked, so that the present site can still be packed and run. */
async function measureRoom(folder: string) {
  const { UPLOADS_DIR } = settings;
  const isOneDisk = (await stat(folder)).dev === (await stat(UPLOADS_DIR)).dev;
  return {
    forAll: -(await bytesLackingIn(folder)),
    forPictures: isOneDisk ? Infinity : await spareBytesIn(UPLOADS_DIR),
  };
}

/** Unpacks and checks a backup beside the database. It is given to `use`, unless there is a `refusal`. */
export const withUnpacked = <T>(
  file: string,
  options: { isOnlyChecked?: boolean; signal?: AbortSignal },
  use: (unpacked: Unpacked) => Promise<T>,
) =>
  withWorkFolder(dirname(databaseFile()), async (folder) => {
    const { isOnlyChecked = false, signal } = options;
    const input = { file, folder, room: await measureRoom(folder), isOnlyChecked };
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
