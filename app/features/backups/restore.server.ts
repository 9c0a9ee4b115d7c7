import { existsSync, realpathSync } from "node:fs";
import { copyFile, mkdir, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { examine } from "~db/examine";
import { flush, renameDurably } from "~/lib/runtime/disk.server";
import { settings } from "~/lib/runtime/settings.server";
import { writeBackup } from "./backup.server";
import {
  copyPictures,
  DATABASE_NAME,
  flushAllIn,
  inBackupsFolder,
  picturesIn,
  UPLOADS_NAME,
  withWorkFolder,
} from "./files.server";
import { carryRevocationsOver } from "./revocations.server";
import { unpackAndCheck } from "./unpack.server";

const SIDE_FILES = ["-wal", "-shm", "-journal"];

/** SQLite follows a link, and keeps its side files beside the real file. */
const databaseFile = () =>
  existsSync(settings.DATABASE_PATH) ? realpathSync(settings.DATABASE_PATH) : settings.DATABASE_PATH;

/** Until this folder exists nothing has changed. Once it does, whoever comes next finishes the restore. */
const pendingFolder = () => `${databaseFile()}.restoring`;

export const isRestoreUnfinished = () => existsSync(pendingFolder());

/** As a backup that can be restored in its turn, or else as the files that they are. */
async function keepPresentState() {
  const { UPLOADS_DIR } = settings;
  const database = databaseFile();
  const path = await inBackupsFolder(`replaced-${new Date().toISOString().replace(/[:.]/g, "-")}`);
  if (["current", "older"].includes(examine(database).is)) {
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
  const [pending, database] = [pendingFolder(), databaseFile()];
  if (existsSync(join(pending, DATABASE_NAME))) {
    for (const name of await picturesIn(UPLOADS_DIR)) await rm(join(UPLOADS_DIR, name));
    const copied = await copyPictures(join(pending, UPLOADS_NAME), UPLOADS_DIR);
    for (const name of new Set([...copied, ...copied.map(dirname)])) await flush(join(UPLOADS_DIR, name));
    for (const suffix of SIDE_FILES) await rm(database + suffix, { force: true });
    await renameDurably(join(pending, DATABASE_NAME), database);
  }
  await rm(pending, { recursive: true });
}

/** The caller has claimed the database, and has not opened it. */
export async function restoreBackup(file: string) {
  return withWorkFolder(dirname(databaseFile()), async (folder) => {
    const { createdAt } = await unpackAndCheck(file, folder);
    if (isRestoreUnfinished()) await finishRestore();
    await carryRevocationsOver(databaseFile(), join(folder, DATABASE_NAME), createdAt);
    const keptAt = await keepPresentState();
    await flushAllIn(folder);
    await renameDurably(folder, pendingFolder());
    await finishRestore();
    return { createdAt, keptAt };
  });
}
