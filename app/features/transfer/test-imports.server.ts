// For the tests of this folder.
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { COMMAND } from "~/features/history/history";
import { applyImport, planImport } from "./import.server";
import { readGameFile } from "./read-file.server";

type Options = Partial<Parameters<typeof planImport>[1] & { skipBad: boolean }>;

/** Opens a new database. `clear` is quicker than opening another. */
export async function openEmptySite() {
  const sqlite = openDatabase(":memory:");
  await migrate();
  return { sqlite, clear: () => void sqlite.exec("delete from games; delete from old_addresses") };
}

export const plan = async (file: string | Uint8Array, options: Options = {}) =>
  planImport(await readGameFile(Buffer.from(file)), { update: false, ...options });

export const run = async (file: string | Uint8Array, { skipBad = false, ...options }: Options = {}) =>
  applyImport(COMMAND, await plan(file, options), { skipBad });
