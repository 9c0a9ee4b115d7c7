// Runs in a process of its own, which can be ended at any moment.
import { createWriteStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { create } from "tar";
import { examine } from "~db/examine";
import { snapshot } from "~db/snapshot";
import { checksumOfFile, copyPictures, type SiteFiles } from "./files.server";
import { DATABASE_NAME, FORMAT, MANIFEST_NAME, UPLOADS_NAME } from "./manifest.server";

const READ_BYTES = 256 * 1024;

interface ArchiveOptions extends SiteFiles {
  /** Empty, for the copies and the archive. */
  folder: string;
  createdAt: string;
}

export async function writeArchive({ databasePath, uploadsFolder, folder, createdAt }: ArchiveOptions) {
  // The database goes first: a picture is on disk before any row names it, and stays for a day after.
  const counts = snapshot(databasePath, join(folder, DATABASE_NAME));
  const pictures = await copyPictures(uploadsFolder, join(folder, UPLOADS_NAME));

  const names = [DATABASE_NAME, ...pictures.map((name) => `${UPLOADS_NAME}/${name}`)];
  const sha256: Record<string, string> = {};
  for (const name of names) sha256[name] = await checksumOfFile(join(folder, name));
  await writeFile(
    join(folder, MANIFEST_NAME),
    JSON.stringify({ format: FORMAT, createdAt, counts, sha256 }, null, 2),
  );

  const path = join(folder, "backup.tar.gz");
  await pipeline(
    create({ cwd: folder, portable: true, maxReadSize: READ_BYTES }, [MANIFEST_NAME, ...names]),
    createGzip(),
    // It holds the password's hash.
    createWriteStream(path, { mode: 0o600 }),
  );
  return { path, contents: { at: Date.parse(createdAt), counts } };
}

/** Like `writeArchive`, for a database that may be damaged. It gives nothing for one that can't be read. */
export async function salvage(options: ArchiveOptions) {
  const { is } = examine(options.databasePath);
  return is === "current" || is === "older" || is === "newer" ? writeArchive(options) : undefined;
}
