import { decodeText } from "~/lib/input/decode.server";
import { FILE_FAULTS } from "./file-faults";
import { looksLikeJson, readJsonList } from "./read-json.server";
import { readTable } from "./read-table.server";
import { MAX_EXPORT_BYTES, MAX_IMPORT_BYTES, type GameFile } from "./transfer";
import { looksLikeXml, readExport } from "./wordpress/read-export.server";
import { withPosts } from "./wordpress/read-rows.server";

const ZIP_SIGNATURE = "504b0304";
/** How an .xls file begins, and a workbook with a password. */
const OLD_OFFICE_SIGNATURE = "d0cf11e0";

async function readList(bytes: Buffer) {
  if (bytes.length > MAX_IMPORT_BYTES) throw FILE_FAULTS.tooLarge();
  const signature = bytes.toString("hex", 0, 4);
  if (signature === OLD_OFFICE_SIGNATURE) throw FILE_FAULTS.otherWorkbook();
  // Loaded late, so that the server, which reads no file itself, never holds it.
  if (signature === ZIP_SIGNATURE) return (await import("./read-workbook.server")).readWorkbook(bytes);
  const text = decodeText(bytes).replace(/\r\n?/g, "\n");
  if (!/\S/.test(text)) throw FILE_FAULTS.empty();
  return looksLikeJson(text) ? readJsonList(text) : readTable(text);
}

/** Judges the file by its content, whatever its name says. */
export async function readGameFile(bytes: Buffer): Promise<GameFile> {
  if (bytes.length > MAX_EXPORT_BYTES) throw FILE_FAULTS.tooLarge();
  if (bytes.toString("hex", 0, 4) === ZIP_SIGNATURE) {
    const unzipped = (await import("./read-archive.server")).exportInArchive(bytes);
    if (unzipped) return readExport(unzipped);
  } else if (looksLikeXml(bytes)) return readExport(bytes);
  const file = await readList(bytes);
  return file.rows[0]?.written ? withPosts(file) : file;
}
