import { join } from "node:path";
import { asWriter } from "~db/store";
import { runInChildProcess, TaskEnded } from "~/lib/runtime/child-process.server";
import { MAX_IMAGE_BYTES } from "~/lib/constants";
import { writeDurably } from "~/lib/runtime/disk.server";
import { AppError, fieldError } from "~/lib/http/errors";
import { reportError } from "~/lib/runtime/faults.server";
import { fileOf } from "~/lib/input/form";
import { createQueue } from "~/lib/runtime/queue.server";
import { log } from "~/lib/runtime/log.server";
import { UPLOAD_MESSAGES } from "~/lib/input/pictures";
import { newId } from "~/lib/runtime/random.server";
import { settings } from "~/lib/runtime/settings.server";
import type { PictureUse } from "./convert.server";
import { picturesInPlace } from "./folder.server";

/** Stores the form's picture, if it has one. Any failure is an error of its field. */
export async function storeFormPicture(form: FormData, use: PictureUse, field = "image") {
  const file = fileOf(form, field);
  try {
    return file && (await storePicture(file, use)).address;
  } catch (error) {
    const { kind, message } = reportError(error);
    throw fieldError(field, kind === "unexpected" ? UPLOAD_MESSAGES.unknown : message, kind);
  }
}

/** The names that we give, finished or still being written. Nothing else in the folder is ours. */
export const STORED_NAME = /^[0-9a-f]{16}(-\d+x\d+)?\.webp(\.part)?$/;

const refuse = (message: string, kind?: AppError["kind"]) => fieldError("image", message, kind);

const queue = createQueue(20, UPLOAD_MESSAGES.busyWith);

const TIME_LIMIT_MS = 10_000;

/** A small file can take hundreds of megabytes, or minutes, and only decoding it tells. */
async function convertInChildProcess(file: File, use: PictureUse) {
  const bytes = Buffer.from(await file.arrayBuffer());
  const timeLimit = AbortSignal.timeout(TIME_LIMIT_MS);
  return runInChildProcess("picture", { bytes, use }, timeLimit).catch((error: unknown) => {
    if (!(error instanceof TaskEnded)) throw error;
    log.error({ signal: error.signal, isTimeUp: timeLimit.aborted }, "picture given up");
    if (error.signal === "SIGILL") throw refuse(UPLOAD_MESSAGES.oldProcessor, "unavailable");
    throw refuse(timeLimit.aborted ? UPLOAD_MESSAGES.tooSlow : UPLOAD_MESSAGES.noMemory);
  });
}

export const measurePicture = (bytes: Buffer) =>
  queue(() => runInChildProcess("pictureSize", bytes, AbortSignal.timeout(TIME_LIMIT_MS)));

/** Judges the file by its content, stores it small and without metadata, and returns its address and the size it came in. */
export async function storePicture(file: File | undefined, use: PictureUse) {
  if (!file) throw refuse(UPLOAD_MESSAGES.wrongType);
  if (file.size >= MAX_IMAGE_BYTES) throw refuse(UPLOAD_MESSAGES.tooLarge, "tooLarge");

  const { bytes, storedSize, ...size } = await queue(() => convertInChildProcess(file, use));
  // A page keeps room for an article's picture and an upright splash, whose size it knows from the name alone.
  const hasOwnShape = use === "article" || (use === "ad" && size.height > size.width);
  const name = `${newId()}${hasOwnShape ? `-${storedSize}` : ""}.webp`;
  await picturesInPlace();
  await asWriter(() => writeDurably(join(settings.UPLOADS_DIR, name), bytes));
  log.info({ name, use }, "picture uploaded");
  return { address: `/uploads/${name}`, ...size };
}
