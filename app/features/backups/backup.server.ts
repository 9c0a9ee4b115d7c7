import { createWriteStream } from "node:fs";
import { open, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { snapshot } from "~db/snapshot";
import { renameDurably } from "~/lib/disk.server";
import { explainAside } from "~/lib/faults.server";
import { inTurn } from "~/lib/in-turn.server";
import { log } from "~/lib/log.server";
import { settings } from "~/lib/settings.server";
import {
  checksumOf,
  copyPictures,
  DATABASE_NAME,
  FORMAT,
  inBackupsFolder,
  MANIFEST_NAME,
  UPLOADS_NAME,
  withWorkFolder,
} from "./files.server";

const READ_BYTES = 256 * 1024;

const queue = inTurn(3, "başka bir yedek hazırlanıyor");

/** The latest failure of each kind of backup, until one of that kind succeeds. */
export const backupFaults: Partial<Record<"daily" | "download", { message: string; at: number }>> = {};

export function noteBackupFault(kind: keyof typeof backupFaults, error: unknown) {
  backupFaults[kind] = { message: explainAside(error).message.replace(/\.?$/, "."), at: Date.now() };
}

async function gather(folder: string) {
  const sha256: Record<string, string> = {};
  const manifest = { format: FORMAT, createdAt: new Date().toISOString(), sha256 };
  // The database first: a picture is on disk before any row names it, and stays for a day after.
  await snapshot(settings.DATABASE_PATH, join(folder, DATABASE_NAME));
  const pictures = await copyPictures(settings.UPLOADS_DIR, join(folder, UPLOADS_NAME));

  const names = [DATABASE_NAME, ...pictures.map((name) => `${UPLOADS_NAME}/${name}`)];
  for (const name of names) sha256[name] = await checksumOf(join(folder, name));
  await writeFile(join(folder, MANIFEST_NAME), JSON.stringify(manifest, null, 2));
  return [MANIFEST_NAME, ...names];
}

async function archiveIn(folder: string) {
  // Loaded at the first backup: it takes memory that an idle server can do without.
  const { create } = await import("tar");
  const names = await gather(folder);
  const path = join(folder, "backup.tar.gz");
  await pipeline(
    create({ cwd: folder, portable: true, maxReadSize: READ_BYTES }, names),
    // Node's gzip works on another thread; tar's own would hold up the visitors.
    createGzip(),
    // It holds the password's hash.
    createWriteStream(path, { mode: 0o600 }),
  );
  return path;
}

/** The file appears whole or not at all. */
export const writeBackup = (path: string) =>
  queue(() => withWorkFolder(dirname(path), async (folder) => renameDurably(await archiveIn(folder), path)));

/** A new backup whose file is already deleted, and lasts only until the stream ends. */
export async function streamBackup() {
  const parent = await inBackupsFolder();
  const file = await queue(() => withWorkFolder(parent, async (folder) => open(await archiveIn(folder))));
  const { size } = await file.stat();
  delete backupFaults.download;
  log.info({ size }, "backup downloaded");
  return { size, stream: file.createReadStream() };
}
