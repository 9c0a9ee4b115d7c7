import { isUtf8 } from "node:buffer";
import { FILE_FAULTS } from "./file-faults";
import { looksLikeJson, readJsonList } from "./read-json.server";
import { readTable } from "./read-table.server";
import { countLines, MAX_IMPORT_BYTES } from "./transfer";

const ZIP_SIGNATURE = "504b0304";
const XLS_SIGNATURE = "d0cf11e0";
const SNIFFED_BYTES = 2000;

/** Without a BOM, UTF-16 shows by the zero byte beside every Latin letter. */
function utf16Of(bytes: Buffer) {
  const mark = bytes.toString("hex", 0, 2);
  if (mark === "fffe") return "utf-16le";
  if (mark === "feff") return "utf-16be";
  const head = bytes.subarray(0, SNIFFED_BYTES);
  const isMostlyZero = (parity: number) =>
    head.filter((byte, index) => byte === 0 && index % 2 === parity).length > head.length / 4;
  if (isMostlyZero(1)) return "utf-16le";
  if (isMostlyZero(0)) return "utf-16be";
}

function decode(bytes: Buffer) {
  const utf16 = utf16Of(bytes);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  const text = bytes.toString();
  if (isUtf8(bytes)) return text;
  if (bytes.includes(0)) throw FILE_FAULTS.notText();
  // Part of it is UTF-8, which Windows-1254 would garble without a word.
  if (/[\uFEFFçğıöşüÇĞİÖŞÜ]/.test(text)) {
    const before = text.slice(0, text.indexOf("\uFFFD"));
    throw FILE_FAULTS.mixedEncodings(countLines(withPlainLineEnds(before)));
  }
  return new TextDecoder("windows-1254").decode(bytes);
}

/** CR CR LF is what a CRLF becomes when a Windows program converts it once more. */
const withPlainLineEnds = (text: string) => text.replace(/\r\r\n|\r\n?/g, "\n");

/** A list that was copied from a chat may come in a Markdown code block. Its lines keep their numbers. */
const withoutFence = (text: string) =>
  text.startsWith("```")
    ? text
        .replace(/^.*/, "")
        .trimEnd()
        .replace(/\n```$/, "")
    : text;

/** The file's text, whichever way it was saved, with LF for every line end. */
export function textOfFile(bytes: Buffer) {
  if ([ZIP_SIGNATURE, XLS_SIGNATURE].includes(bytes.toString("hex", 0, 4))) throw FILE_FAULTS.workbook();
  const text = decode(bytes).replace(/^\uFEFF+/, "");
  if (!/\S/.test(text)) throw FILE_FAULTS.empty();
  // DOS ends a file with Ctrl-Z.
  return withoutFence(withPlainLineEnds(text.endsWith("\x1a") ? text.slice(0, -1) : text));
}

/** Judges the file by its content, whatever its name says. */
export async function readGameFile(bytes: Buffer) {
  if (bytes.length > MAX_IMPORT_BYTES) throw FILE_FAULTS.tooLarge();
  const text = textOfFile(bytes);
  return looksLikeJson(text) ? readJsonList(text) : readTable(text);
}
