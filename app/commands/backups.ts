import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { keepCommandsOut } from "~db/lock";
import { writeBackup } from "~/features/backups/backup.server";
import { restoreBackup } from "~/features/backups/restore.server";
import { bytesLackingIn, inMegabytes } from "~/features/backups/room.server";
import { COMMAND } from "~/features/history/history";
import { CommandError } from "~/lib/http/errors";
import { settings } from "~/lib/runtime/settings.server";
import { claimStore, prepareFolders, requireData, requireDatabase } from "./store";

async function requireRoomIn(folder: string) {
  const lacking = await bytesLackingIn(folder);
  if (lacking > 0)
    throw new CommandError(
      `The disk is full, or would be. Free ${inMegabytes(lacking)} MB, or choose another disk.`,
    );
}

export async function backUp(file: string) {
  const path = resolve(file);
  requireDatabase();
  if (existsSync(path)) throw new CommandError(`${path} exists already. Choose another name.`);
  if (!existsSync(dirname(path))) throw new CommandError(`There is no folder ${dirname(path)}.`);
  await requireData();
  await writeBackup(path, () => requireRoomIn(dirname(path)));
  console.log(`Wrote ${path}`);
}

export async function restore(file: string) {
  if (!existsSync(file)) throw new CommandError(`There is no file ${resolve(file)}.`);
  prepareFolders();
  claimStore();
  if (!keepCommandsOut(settings.DATABASE_PATH))
    throw new CommandError(`Another makara command is using ${settings.DATABASE_PATH}. Let it end first.`);
  const outcome = await restoreBackup(resolve(file), COMMAND);
  if ("refusal" in outcome)
    throw new CommandError(`Can't restore ${file}: ${outcome.refusal.english}. Nothing was changed.`);
  const { createdAt, keptAt } = outcome;
  console.log(`Restored the backup made at ${createdAt}.`);
  if (keptAt) console.log(`What it replaced is kept in ${keptAt}`);
}
