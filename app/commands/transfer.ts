import { pipeline } from "node:stream/promises";
import { getSystemErrorMap } from "node:util";
import { exportGames } from "~/features/transfer/export.server";
import { CommandError } from "~/lib/http/errors";
import { loadSettings } from "~/lib/runtime/settings.server";
import { openStore, requireDatabase } from "./store";

/** The system's own words for a file's error, without the code and the path. */
export const causeOf = (error: NodeJS.ErrnoException) =>
  getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;

export async function exportToOutput(flags: Record<string, unknown>) {
  loadSettings();
  requireDatabase();
  await openStore();
  const file = flags.xlsx
    ? await (await import("~/features/transfer/write-workbook.server")).writeWorkbook()
    : exportGames();
  await pipeline(file, process.stdout).catch((error: NodeJS.ErrnoException) => {
    // A reader such as `head` may stop early.
    if (error.code !== "EPIPE") throw new CommandError(`Can't write the export: ${causeOf(error)}.`);
  });
}
