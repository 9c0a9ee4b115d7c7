// Runs in a process of its own: a large file takes seconds to read, and its rows many times its size.
import { readFile, writeFile } from "node:fs/promises";
import { deserialize, serialize } from "node:v8";
import { openDatabase } from "~db/store";
import type { Actor } from "~/features/history/history";
import { fieldError } from "~/lib/http/errors";
import { loadSettings, settings } from "~/lib/runtime/settings.server";
import { applyImport, byOutcome, planImport } from "./import.server";
import { readGameFile } from "./read-file.server";
import { SAMPLE_ROWS, type GameFile, type Preview } from "./transfer";
import type { FrameChoices } from "./wordpress/frames";
import type { Choices } from "./wordpress/post";

export interface UploadWork extends FrameChoices {
  path: string;
  /** Whether an earlier run has replaced the file with its converted posts. */
  isConverted: boolean;
  update: boolean;
  choices: Choices;
  /** With a preview's `checksum`, the import is refused unless it would do what that preview showed. */
  confirmed?: { actor: Actor; skipBad: boolean; checksum: string };
}

/** Posts take long to convert, so the result replaces the file for later runs. */
async function readUpload({ path, isConverted }: UploadWork): Promise<GameFile> {
  if (isConverted) return deserialize(await readFile(path));
  const file = await readGameFile(await readFile(path));
  if (file.wordpress) await writeFile(path, serialize(file));
  return file;
}

/** The file's preview and, once that is confirmed, what importing it did. */
export async function planUpload(work: UploadWork) {
  loadSettings();
  openDatabase(settings.DATABASE_PATH);
  const file = await readUpload(work);
  const plan = await planImport(file, work);
  const { checksum, counts, newCategories, differing, moving, fields, ownFrames, framesLeftOut } = plan;
  const samples = byOutcome((outcome) => plan.rows[outcome].slice(0, SAMPLE_ROWS));
  // The rows and posts are too large to send to the server's process.
  const aboutFile = { ...file, rows: undefined, wordpress: undefined };
  const preview: Preview = {
    ...aboutFile,
    counts,
    samples,
    newCategories,
    differing,
    moving,
    fields,
    ownFrames,
    framesLeftOut,
  };
  const { confirmed } = work;
  if (confirmed?.checksum && confirmed.checksum !== checksum)
    throw fieldError(
      "checksum",
      "Önizlemeden sonra bu oyunlarda değişiklik yapıldı. Yenilenen önizlemeyi denetleyip yeniden onaylayın.",
      "conflict",
    );
  return { preview, checksum, result: confirmed && (await applyImport(confirmed.actor, plan, confirmed)) };
}
