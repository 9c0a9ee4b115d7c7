import iconv from "iconv-lite";
import { isUtf8 } from "node:buffer";

/** The text of a file that an operator saved. Libraries that guess take short Turkish files for Latin-1. */
export const decodeText = (bytes: Buffer) =>
  iconv.decode(bytes, bytes.includes(0) ? "utf-16" : isUtf8(bytes) ? "utf-8" : "windows-1254");
