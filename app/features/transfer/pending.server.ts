// The panel's import, which waits between its preview and the operator's confirmation.
import { LRUCache } from "lru-cache";
import type { Actor } from "~/features/history/history";
import { runApart, TaskEnded } from "~/lib/runtime/apart.server";
import { MB } from "~/lib/constants";
import { AppError, fieldError } from "~/lib/http/errors";
import { newId } from "~/lib/runtime/random.server";
import { applyImport } from "./import.server";
import { queue } from "./queue.server";
import { MAX_IMPORT_BYTES, TRANSFER_MESSAGES } from "./transfer";
import type { planUpload } from "./upload-plan.server";

interface Upload {
  name: string;
  bytes: Buffer;
  /** Made when the file was checked, for the preview that follows at once. */
  firstPlan?: Awaited<ReturnType<typeof planUpload>>;
}

/** Kept as bytes, and read again at each step: the parsed rows take many times the room. */
const uploads = new LRUCache<string, Upload>({
  max: 10,
  maxSize: MAX_IMPORT_BYTES + MB,
  sizeCalculation: ({ bytes }) => bytes.length,
  ttl: 30 * 60_000,
  ttlAutopurge: true,
});

const planApart = (bytes: Buffer, update: boolean, isConfirmed = false) =>
  runApart("import", { bytes, update, isConfirmed }).catch((error: unknown) => {
    throw error instanceof TaskEnded ? fieldError("file", TRANSFER_MESSAGES.noMemory) : error;
  });

/** Refuses a file that can't be read. Returns the id to preview and confirm it by. */
export async function keepUpload(file: File | undefined) {
  if (!file) throw fieldError("file", TRANSFER_MESSAGES.noFile);
  return queue(async () => {
    const bytes = Buffer.from(await file.arrayBuffer());
    const id = newId();
    uploads.set(id, { name: file.name, bytes, firstPlan: await planApart(bytes, false) });
    return id;
  });
}

/** Undefined once the upload has been imported or has expired. */
export async function previewUpload(id: string, { update }: { update: boolean }) {
  const upload = uploads.get(id);
  if (!upload) return undefined;
  const { firstPlan } = upload;
  delete upload.firstPlan;
  const { preview, mark } = (!update && firstPlan) || (await queue(() => planApart(upload.bytes, update)));
  return { ...preview, mark, fileName: upload.name };
}

/** With the `mark` of a preview, it does what that preview showed or nothing. */
export async function importUpload(
  actor: Actor,
  id: string,
  options: { update: boolean; skipBad: boolean; mark: string },
) {
  const upload = uploads.get(id);
  if (!upload) throw new AppError("notFound", TRANSFER_MESSAGES.expired);
  const result = await queue(async () => {
    const { preview, mark, steps } = await planApart(upload.bytes, options.update, true);
    if (options.mark && options.mark !== mark)
      throw fieldError(
        "mark",
        "Önizlemeden sonra bu oyunlarda değişiklik yapıldı. Yenilenen önizlemeyi denetleyip yeniden onaylayın.",
        "conflict",
      );
    return applyImport(actor, { counts: preview.counts, steps }, options);
  });
  uploads.delete(id);
  return result;
}
