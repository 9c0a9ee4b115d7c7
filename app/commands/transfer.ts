import { pipeline } from "node:stream/promises";
import { getSystemErrorMap } from "node:util";
import { exportGames } from "~/features/transfer/export.server";
import { CommandError } from "~/lib/http/errors";
import { loadSettings } from "~/lib/runtime/settings.server";
import type { Command } from "./command";
import { openStore, requireDatabase } from "./store";

export const causeOf = (error: NodeJS.ErrnoException) =>
  getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;

async function exportToOutput(_: string, flags: Record<string, unknown>) {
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

export const TRANSFER_COMMANDS: Record<string, Command> = {
  import: {
    summary: "Add the games in an .xlsx, CSV, TSV or JSON file, or a WordPress export",
    argument: "FILE",
    flags: {
      update: "Also change the games whose titles are known",
      "skip-bad": "Go on without the bad rows",
      "dry-run": "Say what would happen, and change no game",
    },
    // Loaded late, so that the server does without its parsers.
    run: async (path, flags) => (await import("./import-file")).importFile(path, flags),
  },
  export: {
    summary: "Write every game as CSV to standard output",
    flags: { xlsx: "Write an Excel workbook instead" },
    run: exportToOutput,
  },
};
