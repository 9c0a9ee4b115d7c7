import { decodeText } from "~/lib/decode.server";
import { FILE_FAULTS } from "./file-faults";
import { looksLikeJson, readJsonList } from "./read-json.server";
import { readTable } from "./read-table.server";
import { MAX_IMPORT_BYTES } from "./transfer";

/** How .xlsx and .xls files begin. */
const WORKBOOK_SIGNATURES = ["504b0304", "d0cf11e0"];

/** Judges the file by its content, whatever its name says. */
export async function readGameFile(bytes: Buffer) {
  if (bytes.length > MAX_IMPORT_BYTES) throw FILE_FAULTS.tooLarge();
  if (WORKBOOK_SIGNATURES.includes(bytes.toString("hex", 0, 4))) throw FILE_FAULTS.workbook();
  const text = decodeText(bytes).replace(/\r\n?/g, "\n");
  if (!/\S/.test(text)) throw FILE_FAULTS.empty();
  return looksLikeJson(text) ? readJsonList(text) : readTable(text);
}
