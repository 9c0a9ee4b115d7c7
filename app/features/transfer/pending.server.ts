// The panel's import, which waits between its preview and the operator's confirmation.
import { LRUCache } from "lru-cache";
import type { Actor } from "~/features/history/history";
import { MB } from "~/lib/constants";
import { AppError, fieldError } from "~/lib/errors";
import { inTurn } from "~/lib/in-turn.server";
import { newId } from "~/lib/random.server";
import { applyImport, planImport } from "./import.server";
import { readGameFile } from "./read-file.server";
import { MAX_IMPORT_BYTES, OUTCOMES, TRANSFER_MESSAGES, type Outcome, type Preview } from "./transfer";

const SAMPLE_ROWS = 100;

/** Kept as bytes, and read again at each step: the parsed rows take many times the room. */
const uploads = new LRUCache<string, { name: string; bytes: Buffer }>({
  max: 10,
  maxSize: MAX_IMPORT_BYTES + MB,
  sizeCalculation: ({ bytes }) => bytes.length,
  ttl: 30 * 60_000,
  ttlAutopurge: true,
});

/** So that only one file at a time has its rows in memory. */
const queue = inTurn(4, "başka bir dosya işleniyor");

/** Refuses a file that can't be read. Returns the id to preview and confirm it by. */
export async function keepUpload(file: File | undefined) {
  if (!file) throw fieldError("file", TRANSFER_MESSAGES.noFile);
  return queue(async () => {
    const bytes = Buffer.from(await file.arrayBuffer());
    await readGameFile(bytes);
    const id = newId();
    uploads.set(id, { name: file.name, bytes });
    return id;
  });
}

const byOutcome = <Value>(valueOf: (outcome: Outcome) => Value) =>
  Object.fromEntries(OUTCOMES.map((outcome) => [outcome, valueOf(outcome)])) as Record<Outcome, Value>;

/** Undefined once the upload has been imported or has expired. */
export async function previewUpload(id: string, options: { update: boolean }) {
  const upload = uploads.get(id);
  if (!upload) return undefined;
  return queue(async (): Promise<Preview & { fileName: string; mark: string }> => {
    const file = await readGameFile(upload.bytes);
    const { rows, mark } = await planImport(file, options);
    return {
      mark,
      fileName: upload.name,
      unit: file.unit,
      unknownHeaders: file.unknownHeaders,
      counts: byOutcome((outcome) => rows[outcome].length),
      samples: byOutcome((outcome) => rows[outcome].slice(0, SAMPLE_ROWS)),
    };
  });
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
    const plan = await planImport(await readGameFile(upload.bytes), options);
    if (options.mark && options.mark !== plan.mark)
      throw fieldError(
        "mark",
        "Önizlemeden sonra bu oyunlarda değişiklik yapıldı. Yenilenen önizlemeyi denetleyip yeniden onaylayın.",
        "conflict",
      );
    return applyImport(actor, plan, options);
  });
  uploads.delete(id);
  return result;
}
