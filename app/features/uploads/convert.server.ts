// Runs in a process of its own.
import { MAX_IMAGE_PIXELS } from "~/lib/constants";
import { fieldError } from "~/lib/http/errors";
import { UPLOAD_MESSAGES } from "~/lib/input/pictures";

/** Twice the size at which each is shown, for sharp phone screens. */
const SIZES = {
  ad: { width: 750, height: 420, fit: "inside" },
  article: { width: 1200, height: 1800, fit: "inside" },
  cover: { width: 256, height: 256, fit: "cover" },
  logo: { width: 480, height: 128, fit: "inside" },
  icon: { width: 512, height: 512, fit: "inside" },
} as const;
const UPRIGHT_AD = { width: 750, height: 1334, fit: "inside" } as const;
export type PictureUse = keyof typeof SIZES;

const refuse = (message: string) => fieldError("image", message);

async function loadSharp() {
  const { default: sharp } = await import("sharp").catch((error: unknown) => {
    throw String(error).includes("Unsupported CPU")
      ? fieldError("image", UPLOAD_MESSAGES.oldProcessor, "unavailable")
      : error;
  });
  sharp.cache(false);
  sharp.concurrency(1);
  // No other format's parser ever sees an upload. AVIF's is Heif, which has no decoder for an iPhone's HEIC.
  sharp.block({ operation: ["VipsForeignLoad"] });
  sharp.unblock({
    operation: ["Jpeg", "Png", "Nsgif", "Webp", "Heif"].map((format) => `VipsForeignLoad${format}Buffer`),
  });
  return sharp;
}

/** sharp would keep only the first frame of such a file. Its acTL chunk, before the pixels, counts the frames. */
function isAnimatedPng(bytes: Buffer) {
  const at = bytes.subarray(0, bytes.indexOf("IDAT")).indexOf("\0\0\0\x08acTL");
  return at >= 0 && bytes.readUInt32BE(at + 8) > 1;
}

const refuseAnimated = (format: string) =>
  refuse(`Bu hareketli bir ${format}; yalnızca ilk karesi kalırdı. GIF ya da WEBP olarak kaydedip yükleyin`);

export async function convertPicture({ bytes, use }: { bytes: Buffer; use: PictureUse }) {
  const sharp = await loadSharp();
  const wrongType = () => Promise.reject(refuse(UPLOAD_MESSAGES.wrongType));
  const brand = bytes.toString("latin1", 4, 12);
  if (brand === "ftypavis") throw refuseAnimated("AVIF");
  // The further pictures in a still AVIF are no frames, and a browser shows only one.
  const animated = !brand.startsWith("ftyp");
  const source = () => sharp(bytes, { animated, limitInputPixels: false, failOn: "error" });

  // An animation's height is that of all its frames.
  const { width, height, pageHeight, format, autoOrient } = await Promise.resolve()
    .then(() => source().metadata())
    .catch(wrongType);
  if (format === "png" && isAnimatedPng(bytes)) throw refuseAnimated("PNG");
  if (width * height > MAX_IMAGE_PIXELS) {
    const megapixels = MAX_IMAGE_PIXELS / 1e6;
    throw refuse(`Resim çok büyük: tüm kareleriyle birlikte en fazla ${megapixels} megapiksel olabilir`);
  }
  const size = { width: autoOrient.width, height: pageHeight ?? autoOrient.height };
  // An upright ad has five times the pixels of a square one, so it gets a lower quality to load as fast.
  const isUprightAd = use === "ad" && size.height > size.width;
  const { data, info } = await source()
    .autoOrient()
    .resize({ ...(isUprightAd ? UPRIGHT_AD : SIZES[use]), withoutEnlargement: true })
    .webp({ quality: isUprightAd ? 70 : 80 })
    .toBuffer({ resolveWithObject: true })
    .catch(wrongType);
  const storedSize = `${info.width}x${info.pageHeight ?? info.height}`;
  return { bytes: data, storedSize, ...size };
}

/** Reads only the picture's header. An animation's size is that of one frame. */
export async function readSize(bytes: Buffer) {
  const sharp = await loadSharp();
  const { autoOrient } = await sharp(bytes, { limitInputPixels: false })
    .metadata()
    .catch(() => Promise.reject(refuse(UPLOAD_MESSAGES.wrongType)));
  return autoOrient;
}

/** Anyone can ask for a card or an icon, so it may take little memory. */
const MAX_SOURCE_PIXELS = 4_200_000;

/** The picture in the middle, over a blurred and darkened copy of itself. */
export async function drawCard({ bytes, ...size }: { bytes: Buffer; width: number; height: number }) {
  const sharp = await loadSharp();
  const cover = await sharp(bytes, { limitInputPixels: MAX_SOURCE_PIXELS })
    .autoOrient()
    .resize({ ...size, fit: "inside" })
    .png()
    .toBuffer();
  const background = await sharp(cover)
    .flatten()
    .resize(size)
    .blur(24)
    .modulate({ brightness: 0.55 })
    .toBuffer();
  return sharp(background)
    .composite([{ input: cover }])
    .jpeg({ quality: 78 })
    .toBuffer();
}

/** The whole picture in the middle of a background of one colour. */
export async function drawIcon(icon: {
  bytes: Buffer;
  width: number;
  height: number;
  margin: number;
  ground: string;
}) {
  const { bytes, width, height, margin, ground: background } = icon;
  const sharp = await loadSharp();
  return sharp(bytes, { limitInputPixels: MAX_SOURCE_PIXELS })
    .autoOrient()
    .flatten({ background })
    .resize(width - 2 * margin, height - 2 * margin, { fit: "contain", background })
    .extend({ top: margin, right: margin, bottom: margin, left: margin, background })
    .png({ palette: true })
    .toBuffer();
}
