import { textOfFile } from "./decode.server";
import { FILE_FAULTS } from "./file-faults";
import { looksLikeJson, readJsonList } from "./read-json.server";
import { readTable } from "./read-table.server";
import { MAX_IMPORT_BYTES } from "./transfer";

/** Judges the file by its content, whatever its name says. */
export async function readGameFile(bytes: Buffer) {
  if (bytes.length > MAX_IMPORT_BYTES) throw FILE_FAULTS.tooLarge();
  const text = textOfFile(bytes);
  return looksLikeJson(text) ? readJsonList(text) : readTable(text);
}
