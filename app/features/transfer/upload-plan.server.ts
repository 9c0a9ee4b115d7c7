// Runs in a process of its own: a large file takes seconds to read, and its rows many times its size.
import { openDatabase } from "~db/connection";
import { loadSettings, settings } from "~/lib/runtime/settings.server";
import { byOutcome, planImport } from "./import.server";
import { readGameFile } from "./read-file.server";
import { SAMPLE_ROWS, type Preview } from "./transfer";

/** The file's preview and, if it `isConfirmed`, the steps that import it. */
export async function planUpload({
  bytes,
  update,
  isConfirmed,
}: {
  bytes: Buffer;
  update: boolean;
  isConfirmed: boolean;
}) {
  loadSettings();
  openDatabase(settings.DATABASE_PATH);
  const file = await readGameFile(bytes);
  const { rows, steps, mark, ...summary } = await planImport(file, { update });
  const samples = byOutcome((outcome) => rows[outcome].slice(0, SAMPLE_ROWS));
  const { unit, unknownHeaders, guessedHeaders, otherSheets } = file;
  const preview: Preview = { ...summary, unit, unknownHeaders, guessedHeaders, otherSheets, samples };
  return { preview, mark, steps: isConfirmed ? steps : [] };
}
