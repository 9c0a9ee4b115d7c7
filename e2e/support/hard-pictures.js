// Small files that take much memory or time to decode.
import sharp from "sharp";

const SIDE = 7000;
const large = (channels) => sharp({ create: { width: SIDE, height: SIDE, channels, background: "#37c8" } });

export const interlacedPng = () => large(4).toColourspace("rgb16").png({ progressive: true }).toBuffer();

export const progressiveJpeg = () =>
  large(3).jpeg({ progressive: true, chromaSubsampling: "4:4:4" }).toBuffer();

/** One pixel that blinks. */
export function endlessGif(frames) {
  const frame = (pixel) => `21f9040002000000 2c000000000100010000 0202${pixel}0100`;
  const hex = `474946383961 01000100800000 000000ffffff ${(frame("44") + frame("4c")).repeat(frames / 2)} 3b`;
  return Buffer.from(hex.replaceAll(" ", ""), "hex");
}
