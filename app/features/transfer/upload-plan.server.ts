// Runs in a process of its own: a large file takes seconds to read, and its rows many times its size.
import { readFile, writeFile } from "node:fs/promises";
import { deserialize, serialize } from "node:v8";
import { openDatabase } from "~db/connection";
import type { Actor } from "~/features/history/history";
import { fieldError } from "~/lib/http/errors";
import { loadSettings, settings } from "~/lib/runtime/settings.server";
import { applyImport, byOutcome, planImport } from "./import.server";
import { readGameFile } from "./read-file.server";
import { SAMPLE_ROWS, type GameFile, type Preview } from "./transfer";
import type { Choices } from "./wordpress/post";

export interface UploadWork {
  path: string;
  /** Whether an earlier run has put the file's posts in its place. */
  isConverted: boolean;
  update: boolean;
  choices: Choices;
  /** With the `mark` of a preview, it does what that preview showed or nothing. */
  confirmed?: { actor: Actor; skipBad: boolean; mark: string };
}

/** Posts take long to convert, so that is done once. */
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
  const { mark, counts, newCategories, differing, moving } = plan;
  const samples = byOutcome((outcome) => plan.rows[outcome].slice(0, SAMPLE_ROWS));
  const { unit, unknownHeaders, guessedHeaders, otherSheets, hiddenRows, hiddenColumns } = file;
  const preview: Preview = {
    counts,
    samples,
    newCategories,
    differing,
    moving,
    unit,
    unknownHeaders,
    guessedHeaders,
    otherSheets,
    hiddenRows,
    hiddenColumns,
  };
  const { confirmed } = work;
  if (confirmed?.mark && confirmed.mark !== mark)
    throw fieldError(
      "mark",
      "Önizlemeden sonra bu oyunlarda değişiklik yapıldı. Yenilenen önizlemeyi denetleyip yeniden onaylayın.",
      "conflict",
    );
  return { preview, mark, result: confirmed && (await applyImport(confirmed.actor, plan, confirmed)) };
}
