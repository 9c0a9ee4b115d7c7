import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { examine } from "~db/examine";
import { storageFault } from "~db/write";
import { CommandError } from "~/lib/http/errors";
import { checksumOf, DATABASE_NAME, FORMAT, MANIFEST_NAME, manifestSchema } from "./files.server";

const GZIP_SIGNATURE = "1f8b";
const NEWER = "it is from a newer release of Makara";

/** Returns the names of the files. Links, and paths that lead out of the folder, are never written. */
async function extract(file: string, folder: string) {
  const { extract } = await import("tar");
  const names = new Set<string>();
  const unpacker = extract({
    cwd: folder,
    sync: true,
    strict: true,
    preserveOwner: false,
    filter: (_path, entry) => "type" in entry && entry.type === "File",
    onReadEntry: (entry) => names.add(entry.path),
  });
  // Node's gunzip, unlike tar's, insists on reading the closing checksum. Safari unzips what it downloads.
  const isZipped = (await buffer(createReadStream(file, { end: 1 }))).toString("hex") === GZIP_SIGNATURE;
  await pipeline(createReadStream(file), isZipped ? createGunzip() : new PassThrough(), async (chunks) => {
    let failure: unknown;
    unpacker.on("error", (error) => (failure ??= error));
    for await (const chunk of chunks) if (!failure) unpacker.write(chunk);
    unpacker.end();
    if (failure) throw failure;
  });
  return names;
}

/** Unpacks a backup into an empty folder, and refuses it unless all of it is sound. */
export async function unpackAndCheck(file: string, folder: string) {
  const refusal = (reason: string) =>
    new CommandError(`Can't restore ${file}: ${reason}. Nothing was changed.`);

  const names = await extract(file, folder).catch((error: unknown) => {
    throw storageFault(error) ? error : refusal("it is damaged, cut short, or not a .tar.gz or .tar file");
  });
  const manifest = await readFile(join(folder, MANIFEST_NAME), "utf8")
    .then((text) => manifestSchema.parse(JSON.parse(text)))
    .catch(() => Promise.reject(refusal("it is not a backup of Makara")));
  if (manifest.format > FORMAT) throw refusal(NEWER);

  names.delete(MANIFEST_NAME);
  for (const name of new Set([DATABASE_NAME, ...names, ...Object.keys(manifest.sha256)])) {
    if (!names.has(name)) throw refusal(`${name} is missing from it`);
    if (manifest.sha256[name] !== (await checksumOf(join(folder, name))))
      throw refusal(`${name} doesn't match its checksum`);
  }

  const { is } = examine(join(folder, DATABASE_NAME));
  if (is === "newer") throw refusal(NEWER);
  if (is !== "current" && is !== "older") throw refusal("its database is damaged, or not Makara's");
  return manifest;
}
