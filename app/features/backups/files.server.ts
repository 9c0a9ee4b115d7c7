import { createHash, hash } from "node:crypto";
import { constants, createReadStream, existsSync, mkdtempSync, readFileSync, statSync } from "node:fs";
import { copyFile, link, mkdir, readdir, realpath, rm, stat, unlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { MB } from "~/lib/constants";
import { PICTURE_NAME } from "~/lib/input/addresses";
import { HOUR_MS } from "~/lib/input/days";
import { chunksOf } from "~/lib/runtime/chunks";
import { flush } from "~/lib/runtime/disk.server";
import { settings } from "~/lib/runtime/settings.server";

const WORK_PREFIX = ".makara-work-";
/** An older work folder is abandoned, even if another process has its owner's id by now. */
const ABANDONED_AFTER_MS = HOUR_MS;
// eslint-disable-next-line no-restricted-syntax -- A restore's own folder is among them.
const foldersInUse = new Set<string>();

export interface SiteFiles {
  databasePath: string;
  uploadsFolder: string;
}

export const presentSite = (): SiteFiles => ({
  databasePath: settings.DATABASE_PATH,
  uploadsFolder: settings.UPLOADS_DIR,
});

export const backupsFolder = () => join(dirname(settings.DATABASE_PATH), "backups");

export async function inBackupsFolder(name = "") {
  await mkdir(backupsFolder(), { recursive: true });
  return join(backupsFolder(), name);
}

/** Gives `work` a private folder inside `parent`, so that its result can be renamed into place. */
export async function withWorkFolder<T>(parent: string, work: (folder: string) => Promise<T>) {
  await removeAbandonedWork(parent);
  const folder = mkdtempSync(join(parent, `${WORK_PREFIX}${process.pid}-`));
  foldersInUse.add(folder);
  return work(folder).finally(async () => {
    await removeFolder(folder);
    foldersInUse.delete(folder);
  });
}

function isAnotherProcess(pid: number) {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Removes what a killed process left. */
export async function removeAbandonedWork(parent: string) {
  for (const name of await namesIn(parent)) {
    const path = join(parent, name);
    if (!name.startsWith(WORK_PREFIX) || foldersInUse.has(path)) continue;
    const stats = await stat(path).catch(unlessMissing);
    const isRecent = stats && Date.now() - stats.mtimeMs < ABANDONED_AFTER_MS;
    const owner = Number(/-(\d+)-/.exec(name)?.[1]);
    // The killed process's task may write for a moment longer.
    if (!isRecent || !isAnotherProcess(owner)) await removeFolder(path);
  }
}

export function unlessMissing(error: NodeJS.ErrnoException) {
  if (error.code !== "ENOENT") throw error;
}

export async function namesIn(folder: string, recursive = false) {
  const names = existsSync(folder) ? await readdir(folder, { recursive }) : [];
  return names.map((name) => name.replaceAll("\\", "/")).sort();
}

/** The uploads and the operator's covers. Whatever else shares the folder is neither saved nor replaced. */
export async function picturesIn(folder: string) {
  const covers = (await namesIn(join(folder, "images"), true)).map((name) => `images/${name}`);
  return [...(await namesIn(folder)), ...covers].filter((name) => PICTURE_NAME.test(name));
}

/** A busy server takes long over each step that waits for the one before, so many files are handled together. */
export async function forEachFile(names: string[], work: (name: string) => Promise<unknown>) {
  for (const some of chunksOf(names, 64)) {
    const failure = (await Promise.allSettled(some.map(work))).find(({ status }) => status === "rejected");
    if (failure?.status === "rejected") throw failure.reason;
  }
}

/** Node's own way asks for all deletions at once, and a visitor's picture would wait behind them. */
export async function removeFolder(folder: string) {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  for (const entry of entries) if (entry.isDirectory()) await removeFolder(join(folder, entry.name));
  const files = entries.filter((entry) => !entry.isDirectory()).map(({ name }) => join(folder, name));
  await forEachFile(files, (path) => unlink(path).catch(unlessMissing));
  await rm(folder, { recursive: true, force: true, maxRetries: 3 });
}

const copy = (from: string, to: string) => copyFile(from, to, constants.COPYFILE_FICLONE);

/** A hard link takes no time or space, but needs both paths on one disk. The caller flushes the folder. */
export const linkDurably = async (from: string, to: string) =>
  link(await realpath(from), to).catch(() => copy(from, to).then(() => flush(to)));

export const foldersOf = (names: string[]) => new Set([".", ...names.map(dirname)]);

/** Returns the names that it copied: an unused upload may be swept away meanwhile. */
export async function copyPictures(from: string, to: string, put = copy) {
  const names = await picturesIn(from);
  for (const folder of foldersOf(names)) await mkdir(join(to, folder), { recursive: true });
  const gone = new Set<string>();
  await forEachFile(names, (name) =>
    put(join(from, name), join(to, name)).catch((error: NodeJS.ErrnoException) => {
      unlessMissing(error);
      gone.add(name);
    }),
  );
  return names.filter((name) => !gone.has(name));
}

export async function linkPictures(from: string, to: string) {
  for (const folder of foldersOf(await copyPictures(from, to, linkDurably))) await flush(join(to, folder));
}

export async function checksumOf(bytes: AsyncIterable<Buffer>) {
  const hash = createHash("sha256");
  for await (const chunk of bytes) hash.update(chunk);
  return hash.digest("hex");
}

/** For a child process. A stream takes ten times as long over a small file as reading it whole does. */
export const checksumOfFile = async (path: string) =>
  statSync(path).size < MB ? hash("sha256", readFileSync(path)) : checksumOf(createReadStream(path));

export async function flushAllIn(folder: string) {
  await forEachFile([...(await namesIn(folder, true)), ""], (name) => flush(join(folder, name)));
}
