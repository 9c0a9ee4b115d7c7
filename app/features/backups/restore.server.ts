import { existsSync } from "node:fs";
import { copyFile, mkdir, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { realPathOf } from "~db/lock";
import type { Actor } from "~/features/history/history";
import { runInChildProcess } from "~/lib/runtime/child-process.server";
import { flush, renameDurably } from "~/lib/runtime/disk.server";
import { settings } from "~/lib/runtime/settings.server";
import { writeBackup } from "./backup.server";
import {
  copyPictures,
  flushAllIn,
  inBackupsFolder,
  linkOrCopy,
  picturesIn,
  withWorkFolder,
} from "./files.server";
import { DATABASE_NAME, UPLOADS_NAME } from "./manifest.server";

const SIDE_FILES = ["-wal", "-shm", "-journal"];

const databaseFile = () => realPathOf(settings.DATABASE_PATH);

/** Until this folder exists nothing has changed. Once it does, the next start or command finishes the restore. */
const pendingFolder = () => `${databaseFile()}.restoring`;

export const isRestoreUnfinished = () => existsSync(pendingFolder());

/** Saves the present data as a backup or, if its database is damaged, as plain copies of the files. */
async function keepPresentState(isSound: boolean) {
  const { UPLOADS_DIR } = settings;
  const database = databaseFile();
  const path = await inBackupsFolder(`replaced-${new Date().toISOString().replace(/[:.]/g, "-")}`);
  if (isSound) {
    await writeBackup(`${path}.tar.gz`);
    return `${path}.tar.gz`;
  }

  const files = ["", ...SIDE_FILES].map((suffix) => database + suffix).filter(existsSync);
  if (files.length === 0 && (await picturesIn(UPLOADS_DIR)).length === 0) return undefined;
  await mkdir(path);
  for (const file of files) await copyFile(file, join(path, basename(file)));
  await copyPictures(UPLOADS_DIR, join(path, UPLOADS_NAME));
  await flushAllIn(path);
  await flush(dirname(path));
  return path;
}

/** Every step can be done again, and the database's rename is the last that matters. */
export async function finishRestore() {
  const { UPLOADS_DIR } = settings;
  const pending = pendingFolder();
  const database = databaseFile();
  if (existsSync(join(pending, DATABASE_NAME))) {
    for (const name of await picturesIn(UPLOADS_DIR)) await rm(join(UPLOADS_DIR, name));
    const copied = await copyPictures(join(pending, UPLOADS_NAME), UPLOADS_DIR, linkOrCopy);
    for (const name of new Set([...copied, ...copied.map(dirname)])) await flush(join(UPLOADS_DIR, name));
    for (const suffix of SIDE_FILES) await rm(database + suffix, { force: true });
    await renameDurably(join(pending, DATABASE_NAME), database);
  }
  await rm(pending, { recursive: true });
}

/** How a running server takes part in a restore. */
interface Host {
  /** Cancels the restore, until the swap begins. */
  signal?: AbortSignal;
  beforeKeeping?(): void;
  /** Closes the database around the swap. */
  whileClosed?(swap: () => Promise<void>): Promise<void>;
}

/** The caller has claimed the database. After a `refusal`, nothing has changed. */
export async function restoreBackup(
  file: string,
  actor: Actor,
  { signal, beforeKeeping, whileClosed = (swap) => swap() }: Host = {},
) {
  if (isRestoreUnfinished()) await finishRestore();
  return withWorkFolder(dirname(databaseFile()), async (folder) => {
    const prepared = await runInChildProcess(
      "unpack",
      { file, folder, presentPath: databaseFile(), actor },
      signal,
    );
    if ("refusal" in prepared) return prepared;
    beforeKeeping?.();
    const keptAt = await keepPresentState(prepared.isPresentSound);
    signal?.throwIfAborted();
    await whileClosed(async () => {
      await renameDurably(folder, pendingFolder());
      await finishRestore();
    });
    return { createdAt: prepared.createdAt, keptAt };
  });
}
