import { readFile } from "node:fs/promises";
import { fileOfOwnPicture } from "~/features/games/covers.server";
import { measurePicture } from "~/features/uploads/pictures.server";
import { fetchRemote } from "~/lib/http/fetch.server";
import { isOwnPicture, isWebAddress } from "~/lib/input/addresses";
import { repairAddress } from "~/lib/input/pasted.server";
import { sizeInName } from "~/lib/input/pictures";
import { MAX_PASTED_CHARS } from "~/lib/input/validation.server";
import type { Size } from "./shapes";

/** The operator's form waits for this. */
const TIME_LIMIT_MS = 2000;

async function readPicture(address: string) {
  const file = isOwnPicture(address) && fileOfOwnPicture(address);
  if (file) return readFile(file);
  if (!isWebAddress(address)) return undefined;
  const { status, body } = await fetchRemote(address, {
    headers: { Accept: "image/*" },
    timeLimitMs: TIME_LIMIT_MS,
  });
  return status === 200 ? body : undefined;
}

/** The size of the picture at an address as it was typed. Nothing if it can't be read, which is the link check's to report. */
export async function findPictureSize(typed: string): Promise<Size | undefined> {
  if (typed.length > MAX_PASTED_CHARS) return undefined;
  const address = repairAddress(typed, true);
  return (
    sizeInName(address) ??
    readPicture(address)
      .then((bytes) => bytes && measurePicture(bytes))
      .catch(() => undefined)
  );
}
