export function isWebAddress(text: string) {
  try {
    // Not URL.canParse, which older phones lack.
    new URL(text);
  } catch {
    return false;
  }
  return /^https?:\/\/[^\s/\\][^\p{Cc}]*$/iu.test(text);
}

export const isOwnPicture = (text: string) => /^\/(uploads|images)(\/(?!\.)[^\p{Cc}/\\]+)+$/u.test(text);

/** What is served from the uploads folder, and backed up. No SVG, which can carry scripts. */
export const PICTURE_NAME = /\.(webp|png|jpe?g|gif|avif)$/i;

export const isPlainHttp = (text: string) => /^\s*http:/i.test(text);
