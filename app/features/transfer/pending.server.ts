// Keeps an uploaded file between its preview and the operator's confirmation.
import { LRUCache } from "lru-cache";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { kept } from "~db/store";
import type { Actor } from "~/features/history/history";
import { AppError, fieldError } from "~/lib/http/errors";
import { runInChildProcess, TaskEnded } from "~/lib/runtime/child-process.server";
import { spareBytesIn } from "~/lib/runtime/disk.server";
import { reportError } from "~/lib/runtime/faults.server";
import { whileChildWrites } from "~/lib/runtime/foreign-writes.server";
import { createQueue } from "~/lib/runtime/queue.server";
import { newId } from "~/lib/runtime/random.server";
import { settings } from "~/lib/runtime/settings.server";
import { TRANSFER_MESSAGES } from "./transfer";
import type { planUpload, UploadWork } from "./upload-plan.server";
import type { FrameChoices } from "./wordpress/frames";
import type { Choices } from "./wordpress/post";

interface Upload extends Pick<UploadWork, "path" | "isConverted" | "choices">, FrameChoices {
  name: string;
  /** The latest preview, for the page that follows at once and for paging through its posts. */
  latest?: { update: boolean } & Awaited<ReturnType<typeof planUpload>>;
}

/** Only one file at a time has its rows in memory. */
const queue = createQueue(4, "başka bir dosya işleniyor");

/** The files wait on disk. Backups leave this folder out. */
const folder = () => join(dirname(settings.DATABASE_PATH), "imports");

const uploads = kept(
  () =>
    new LRUCache<string, Upload>({
      max: 5,
      ttl: 30 * 60_000,
      ttlAutopurge: true,
      updateAgeOnGet: true,
      dispose: ({ path }) => void rm(path, { force: true }).catch(reportError),
    }),
);

/** Deletes the files that an earlier run of the server left behind. */
export const purgeLeftUploads = () =>
  queue(async () => {
    for (const name of await readdir(folder()).catch(() => []))
      if (!uploads().has(name)) await rm(join(folder(), name), { force: true });
  });

async function planInChildProcess(upload: Upload, update: boolean, confirmed?: UploadWork["confirmed"]) {
  const { path, isConverted, choices, demoFields, ownFrames } = upload;
  const work = { path, isConverted, choices, demoFields, ownFrames, update, confirmed };
  delete upload.latest;
  const planned = await runInChildProcess("import", work).catch((error: unknown) => {
    throw error instanceof TaskEnded ? fieldError("file", TRANSFER_MESSAGES.noMemory) : error;
  });
  upload.isConverted = planned.preview.moving !== undefined;
  return (upload.latest = { ...planned, update });
}

/** Refuses a file that can't be read. Returns the id to preview and confirm it by. */
export async function keepUpload(file: File | undefined) {
  if (!file) throw fieldError("file", TRANSFER_MESSAGES.noFile);
  return queue(async () => {
    const id = newId();
    const upload = { name: file.name, path: join(folder(), id), isConverted: false, choices: {} };
    await mkdir(folder(), { recursive: true });
    if ((await spareBytesIn(folder())) < file.size)
      throw fieldError("file", TRANSFER_MESSAGES.noRoom, "unavailable");
    try {
      await writeFile(upload.path, file.stream());
      await planInChildProcess(upload, false);
    } catch (error) {
      await rm(upload.path, { force: true });
      throw error;
    }
    uploads().set(id, upload);
    return id;
  });
}

/** Undefined once the upload has been imported or has expired. */
export async function previewUpload(id: string, { update }: { update: boolean }) {
  const upload = uploads().get(id);
  if (!upload) return undefined;
  const { preview, checksum } =
    upload.latest?.update === update ? upload.latest : await queue(() => planInChildProcess(upload, update));
  if (!preview.moving) delete upload.latest;
  return { ...preview, checksum, fileName: upload.name };
}

function findUpload(id: string) {
  const upload = uploads().get(id);
  if (!upload) throw new AppError("notFound", TRANSFER_MESSAGES.expired);
  return upload;
}

/** Keeps the operator's choices for some posts. */
export function storeChoices(id: string, choices: Choices) {
  if (Object.keys(choices).length === 0) return;
  const upload = findUpload(id);
  Object.assign(upload.choices, choices);
  delete upload.latest;
}

/** Keeps the fields and frames that a form has ticked, whatever another tab chose meanwhile. */
export function storeFrameChoices(id: string, { demoFields, ownFrames = {} }: FrameChoices) {
  const upload = findUpload(id);
  const shown = upload.latest?.preview;
  const isAsShown =
    shown?.fields.every(({ name, isDemo }) => (demoFields?.includes(name) ?? isDemo) === isDemo) &&
    Object.entries(ownFrames).every(([at, isKept]) => shown.ownFrames[Number(at)]?.isKept === isKept);
  upload.demoFields = demoFields ?? upload.demoFields;
  upload.ownFrames = { ...upload.ownFrames, ...ownFrames };
  if (!isAsShown) delete upload.latest;
}

export async function importUpload(
  actor: Actor,
  id: string,
  { update, ...options }: { update: boolean; skipBad: boolean; checksum: string },
) {
  const { via, admin } = actor;
  const { result } = await queue(() =>
    whileChildWrites(() => planInChildProcess(findUpload(id), update, { actor: { via, admin }, ...options })),
  );
  uploads().delete(id);
  return result as NonNullable<typeof result>;
}
