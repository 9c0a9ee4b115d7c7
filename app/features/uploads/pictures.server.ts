import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { MAX_IMAGE_BYTES, MAX_IMAGE_PIXELS } from "~/lib/constants";
import { renameDurably } from "~/lib/disk.server";
import { AppError, fieldError } from "~/lib/errors";
import { explain } from "~/lib/faults.server";
import { fileOf } from "~/lib/form";
import { inTurn } from "~/lib/in-turn.server";
import { log } from "~/lib/log.server";
import { UPLOAD_MESSAGES } from "~/lib/pictures";
import { newId } from "~/lib/random.server";
import { settings } from "~/lib/settings.server";

/** Stores the form's picture, if it has one. Any failure is an error of the `image` field. */
export async function storeFormPicture(form: FormData, use: PictureUse) {
  const file = fileOf(form, "image");
  try {
    return file && (await storePicture(file, use));
  } catch (error) {
    const { kind, message } = explain(error);
    throw fieldError("image", kind === "unexpected" ? UPLOAD_MESSAGES.unknown : message, kind);
  }
}

/** Twice the size at which each is shown, for sharp phone screens. */
const SIZES = {
  ad: { width: 750, height: 420, fit: "inside" },
  cover: { width: 256, height: 256, fit: "cover" },
  logo: { width: 480, height: 128, fit: "inside" },
} as const;
export type PictureUse = keyof typeof SIZES;

/** The names that we give, finished or still being written. Nothing else in the folder is ours. */
export const STORED_NAME = /^[0-9a-f]{16}\.webp(\.part)?$/;

const refuse = (message: string, kind?: AppError["kind"]) => fieldError("image", message, kind);

const queue = inTurn(20, "başka resimler işleniyor");

// Loaded at the first upload: it takes memory that an idle server can do without.
async function loadSharp() {
  const { default: sharp } = await import("sharp");
  sharp.cache(false);
  sharp.concurrency(1);
  // No other format's parser ever sees an upload.
  sharp.block({ operation: ["VipsForeignLoad"] });
  sharp.unblock({
    operation: ["Jpeg", "Png", "Nsgif", "Webp"].map((format) => `VipsForeignLoad${format}Buffer`),
  });
  return sharp;
}

/** sharp would keep only the first frame of such a file. Its acTL chunk, before the pixels, counts the frames. */
function isAnimatedPng(bytes: Buffer) {
  const at = bytes.subarray(0, bytes.indexOf("IDAT")).indexOf("\0\0\0\x08acTL");
  return at >= 0 && bytes.readUInt32BE(at + 8) > 1;
}

async function convert(bytes: Buffer, use: PictureUse) {
  const sharp = await loadSharp();
  const wrongType = () => Promise.reject(refuse(UPLOAD_MESSAGES.wrongType));
  const source = () => sharp(bytes, { animated: true, limitInputPixels: false, failOn: "error" });

  // An animation's height is that of all its frames.
  const { width, height, format } = await Promise.resolve()
    .then(() => source().metadata())
    .catch(wrongType);
  if (format === "png" && isAnimatedPng(bytes))
    throw refuse(
      "Bu hareketli bir PNG; yalnızca ilk karesi kalırdı. GIF ya da WEBP olarak kaydedip yükleyin",
    );
  if (width * height > MAX_IMAGE_PIXELS) {
    const megapixels = MAX_IMAGE_PIXELS / 1e6;
    throw refuse(`Resim çok büyük: tüm kareleriyle birlikte en fazla ${megapixels} megapiksel olabilir`);
  }
  return source()
    .autoOrient()
    .resize({ ...SIZES[use], withoutEnlargement: true })
    .webp({ quality: 80 })
    .toBuffer()
    .catch(wrongType);
}

/** The file appears whole or not at all, and is on disk before its address is given out. */
async function writeDurably(name: string, bytes: Uint8Array) {
  await mkdir(settings.UPLOADS_DIR, { recursive: true });
  const path = join(settings.UPLOADS_DIR, name);
  const unfinished = `${path}.part`;
  try {
    await writeFile(unfinished, bytes);
    await renameDurably(unfinished, path);
  } finally {
    await rm(unfinished, { force: true });
  }
}

/** Judges the file by its content, stores it small and without metadata, and returns its address. */
export async function storePicture(file: File | undefined, use: PictureUse) {
  if (!file) throw refuse(UPLOAD_MESSAGES.wrongType);
  if (file.size >= MAX_IMAGE_BYTES) throw refuse(UPLOAD_MESSAGES.tooLarge, "tooLarge");

  const bytes = await queue(async () => convert(Buffer.from(await file.arrayBuffer()), use));
  const name = `${newId()}.webp`;
  await writeDurably(name, bytes);
  log.info({ name, use }, "picture uploaded");
  return `/uploads/${name}`;
}
