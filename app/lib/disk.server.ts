import { open, rename } from "node:fs/promises";
import { dirname } from "node:path";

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
