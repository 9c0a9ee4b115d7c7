import { existsSync } from "node:fs";
import { mkdir, open, rename, rm, statfs, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { MB } from "../constants";

const findRoot = (folder: string): string =>
  existsSync(join(folder, "package.json")) ? folder : findRoot(dirname(folder));

/** Where Makara's own files are, whether it runs from source, a build or an installed package. */
export const PACKAGE_ROOT = findRoot(import.meta.dirname);

/** Waits until a file, or a folder's list of names, is on disk. */
export async function flush(path: string) {
  // Windows can't sync what is opened for reading.
  if (process.platform === "win32") return;
  const handle = await open(path, "r");
  await handle.sync().finally(() => handle.close());
}

export async function renameDurably(from: string, to: string) {
  await flush(from);
  await rename(from, to);
  await flush(dirname(to));
}

/** The file appears whole or not at all, and is on disk when this returns. */
export async function writeDurably(path: string, bytes: Uint8Array) {
  await mkdir(dirname(path), { recursive: true });
  const unfinished = `${path}.part`;
  try {
    await writeFile(unfinished, bytes);
    await renameDurably(unfinished, path);
  } finally {
    await rm(unfinished, { force: true });
  }
}

/** For counts, uploads and SQLite's log. A disk under 2.5 GB keeps a tenth of itself instead. */
const SITE_BYTES = 256 * MB;

/** How much may be written to the folder without taking the room that the site needs. */
export async function spareBytesIn(folder: string) {
  const { bavail, blocks, bsize } = await statfs(folder);
  return bavail * bsize - Math.min(SITE_BYTES, (blocks * bsize) / 10);
}
