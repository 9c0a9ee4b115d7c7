// Runs in a process of its own.
import { createReadStream, existsSync } from "node:fs";
import { mkdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { connect, connectToWrite } from "~db/connection";
import { examine } from "~db/examine";
import { migrate } from "~db/migrate";
import { countItems } from "~db/snapshot";
import { withDatabase } from "~db/store";
import { storageFault } from "~db/write";
import { KB } from "~/lib/constants";
import { checksumOfFile, flushAllIn } from "./files.server";
import { DATABASE_NAME, FORMAT, MANIFEST_NAME, parseManifest, UPLOADS_NAME } from "./manifest.server";
import { describeLack, inMegabytes, type Room } from "./room.server";

const GZIP_SIGNATURE = "1f8b";

/** The command shows the English reason, and the panel the Turkish one. */
const refusal = (english: string, turkish: string) => ({ refusal: { english, turkish } });

const NEWER = refusal(
  "it is from a newer release of Makara",
  "Bu yedek Makara’nın daha yeni bir sürümünden. Önce sunucudaki Makara’yı güncelleyin",
);

const noRoom = (bytes: number) =>
  refusal(`the disk lacks ${inMegabytes(bytes)} MB for it`, describeLack(bytes).replace(/\.$/, ""));

/** A file takes whole blocks of the disk. */
const BLOCK_BYTES = 4 * KB;

/**
 * Links, and paths that lead out of the folder, are never written. Once the room is used up, the remaining files are
 * only measured. `lacking` is negative if there was room to spare.
 */
async function extract(file: string, folder: string, room: Room) {
  const { extract } = await import("tar");
  const names = new Set<string>();
  const left = { ...room };
  function admit(path: string, size: number) {
    const isPicture = path.startsWith(`${UPLOADS_NAME}/`);
    if (!isPicture && path !== MANIFEST_NAME && path !== DATABASE_NAME) return false;
    const bytes = Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;
    left.forAll -= bytes;
    if (isPicture) left.forPictures -= bytes;
    return left.forAll >= 0 && left.forPictures >= 0;
  }
  const unpacker = extract({
    cwd: folder,
    sync: true,
    strict: true,
    preserveOwner: false,
    filter: (path, entry) => "type" in entry && entry.type === "File" && admit(path, entry.size),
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
  return { names, left };
}

function countItemsIn(path: string) {
  const database = connect(path, { readonly: true });
  try {
    return countItems(database);
  } finally {
    database.close();
  }
}

interface UnpackOptions {
  file: string;
  /** Empty. */
  folder: string;
  room: Room;
  /** The files won't be used, so they needn't be migrated or safe on the disk. */
  isOnlyChecked: boolean;
}

/** Unpacks a backup into a folder that can replace the site's files, and gives a `refusal` unless all of it is sound. */
export async function unpackBackup({ file, folder, room, isOnlyChecked }: UnpackOptions) {
  if (!existsSync(file)) return refusal("it is gone", "Bu yedek artık yok");
  const extracted = await extract(file, folder, room).catch((error: unknown) =>
    storageFault(error) ? Promise.reject(error) : undefined,
  );
  if (!extracted)
    return refusal(
      "it is damaged, cut short, or not a .tar.gz or .tar file",
      "Dosya bozuk, yarım ya da bir .tar.gz dosyası değil",
    );
  const { names, left } = extracted;
  const lacking = -Math.min(left.forAll, left.forPictures, left.forBackups);
  if (lacking > 0) return noRoom(lacking);
  const manifest = await readFile(join(folder, MANIFEST_NAME), "utf8")
    .then(parseManifest)
    .catch(() => undefined);
  if (!manifest) return refusal("it is not a backup of Makara", "Bu dosya bir Makara yedeği değil");
  if (manifest.format > FORMAT) return NEWER;

  names.delete(MANIFEST_NAME);
  for (const name of new Set([DATABASE_NAME, ...names, ...Object.keys(manifest.sha256)])) {
    if (!names.has(name)) return refusal(`${name} is missing from it`, `Yedek bozuk: içinde ${name} yok`);
    if (manifest.sha256[name] !== (await checksumOfFile(join(folder, name))))
      return refusal(`${name} doesn't match its checksum`, `Yedek bozuk: içindeki ${name} değişmiş`);
  }

  const path = join(folder, DATABASE_NAME);
  const { is } = examine(path);
  if (is === "newer") return NEWER;
  if (is !== "current" && is !== "older")
    return refusal("its database is damaged, or not Makara's", "Yedeğin veritabanı bozuk");
  // A migration may write all of the database again, in SQLite's log.
  const lackingToMigrate = is === "older" ? (await stat(path)).size - left.forAll : 0;
  if (lackingToMigrate > 0) return noRoom(lackingToMigrate);

  const contents = { at: Date.parse(manifest.createdAt), counts: countItemsIn(path) };
  if (!isOnlyChecked) {
    await withDatabase(connectToWrite(path), migrate);
    await mkdir(join(folder, UPLOADS_NAME), { recursive: true });
    await flushAllIn(folder);
  }
  return { contents };
}
