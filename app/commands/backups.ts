import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { examine } from "~db/examine";
import { keepCommandsOut } from "~db/lock";
import type { Contents } from "~/features/backups/backup";
import { writeBackup } from "~/features/backups/backup.server";
import { findReplaced, packReplacedSites } from "~/features/backups/replaced.server";
import { acceptBackup, withUnpacked } from "~/features/backups/restore.server";
import { bytesLackingIn, inMegabytes } from "~/features/backups/room.server";
import { finishRestore, isRestoreUnfinished } from "~/features/backups/swap.server";
import { COMMAND } from "~/features/history/history";
import { CommandError } from "~/lib/http/errors";
import { settings } from "~/lib/runtime/settings.server";
import { claimStore, prepareFolders, requireData, requireDatabase, requireOwnUser } from "./store";

async function requireRoomIn(folder: string) {
  const lacking = await bytesLackingIn(folder);
  if (lacking > 0)
    throw new CommandError(
      `The disk is full, or would be. Free ${inMegabytes(lacking)} MB, or choose another disk.`,
    );
}

const describeCounts = ({ counts: { games, pages, ads } }: Required<Contents>) =>
  `Games: ${games}, pages: ${pages}, ads: ${ads}.`;

export async function backUp(file: string) {
  const path = resolve(file);
  requireDatabase();
  if (existsSync(path)) throw new CommandError(`${path} exists already. Choose another name.`);
  if (!existsSync(dirname(path))) throw new CommandError(`There is no folder ${dirname(path)}.`);
  await requireData();
  const contents = await writeBackup(path, () => requireRoomIn(dirname(path)));
  console.log(`Wrote ${path}`);
  console.log(describeCounts(contents));
}

export async function restore(file: string) {
  if (!existsSync(file)) throw new CommandError(`There is no file ${resolve(file)}.`);
  requireOwnUser("restore");
  prepareFolders();
  claimStore();
  if (!keepCommandsOut(settings.DATABASE_PATH))
    throw new CommandError(`Another makara command is using ${settings.DATABASE_PATH}. Let it end first.`);
  if (isRestoreUnfinished()) await finishRestore();
  const outcome = await withUnpacked(resolve(file), {}, async (unpacked) => ({
    contents: unpacked.contents,
    replaced: await acceptBackup(unpacked, COMMAND, examine(settings.DATABASE_PATH)),
  }));
  if ("refusal" in outcome)
    throw new CommandError(`Can't restore ${file}: ${outcome.refusal.english}. Nothing was changed.`);
  await finishRestore();
  const { contents, replaced } = outcome.result;
  console.log(`Restored the backup made at ${new Date(contents.at).toISOString()}.`);
  console.log(describeCounts(contents));
  await packReplacedSites();
  const keptAt = findReplaced(replaced);
  if (keptAt) console.log(`What it replaced is kept in ${keptAt}`);
}
