// Runs in a process of its own.
import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { examine } from "~db/examine";
import { storageFault } from "~db/write";
import type { Actor } from "~/features/history/history";
import { carryAccessOver, readPresentAccess } from "./access.server";
import { checksumOf, flushAllIn } from "./files.server";
import { DATABASE_NAME, FORMAT, MANIFEST_NAME, parseManifest } from "./manifest.server";

const GZIP_SIGNATURE = "1f8b";

/** The command shows the English reason, and the panel the Turkish one. */
const refusal = (english: string, turkish: string) => ({ refusal: { english, turkish } });

const NEWER = refusal(
  "it is from a newer release of Makara",
  "Bu yedek Makara’nın daha yeni bir sürümünden. Önce sunucudaki Makara’yı güncelleyin",
);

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

/** Unpacks a backup into an empty folder, and gives a `refusal` unless all of it is sound. */
async function unpackAndCheck(file: string, folder: string) {
  const names = await extract(file, folder).catch((error: unknown) =>
    storageFault(error) ? Promise.reject(error) : undefined,
  );
  if (!names)
    return refusal(
      "it is damaged, cut short, or not a .tar.gz or .tar file",
      "Dosya bozuk, yarım ya da bir .tar.gz dosyası değil",
    );
  const manifest = await readFile(join(folder, MANIFEST_NAME), "utf8")
    .then(parseManifest)
    .catch(() => undefined);
  if (!manifest) return refusal("it is not a backup of Makara", "Bu dosya bir Makara yedeği değil");
  if (manifest.format > FORMAT) return NEWER;

  names.delete(MANIFEST_NAME);
  for (const name of new Set([DATABASE_NAME, ...names, ...Object.keys(manifest.sha256)])) {
    if (!names.has(name)) return refusal(`${name} is missing from it`, `Yedek bozuk: içinde ${name} yok`);
    if (manifest.sha256[name] !== (await checksumOf(createReadStream(join(folder, name)))))
      return refusal(`${name} doesn't match its checksum`, `Yedek bozuk: içindeki ${name} değişmiş`);
  }

  const { is } = examine(join(folder, DATABASE_NAME));
  if (is === "newer") return NEWER;
  if (is === "current" || is === "older") return manifest;
  return refusal("its database is damaged, or not Makara's", "Yedeğin veritabanı bozuk");
}

/** Unpacks a backup into a folder that can replace the present data. It only reads the present database. */
export async function prepareRestore(input: {
  file: string;
  folder: string;
  presentPath: string;
  actor: Actor;
}) {
  const { file, folder, presentPath, actor } = input;
  const checked = await unpackAndCheck(file, folder);
  if ("refusal" in checked) return checked;
  const condition = examine(presentPath);
  const isPresentSound = condition.is === "current" || condition.is === "older";
  const present = await readPresentAccess(presentPath, condition, folder);
  await carryAccessOver(present, join(folder, DATABASE_NAME), checked.createdAt, actor);
  await flushAllIn(folder);
  return { createdAt: checked.createdAt, isPresentSound };
}
