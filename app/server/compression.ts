import type { IncomingMessage } from "node:http";
import { promisify } from "node:util";
import { brotliCompress, brotliCompressSync, constants, gzip, gzipSync } from "node:zlib";

export type Encoding = "br" | "gzip" | "identity";

const ACCEPTS_BROTLI = /\bbr\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i;
const ACCEPTS_GZIP = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i;

export function encodingFor(req: IncomingMessage): Encoding {
  const accepted = req.headers["accept-encoding"] ?? "";
  if (ACCEPTS_BROTLI.test(accepted)) return "br";
  return ACCEPTS_GZIP.test(accepted) ? "gzip" : "identity";
}

const MIN_BYTES = 1024;
/** Below this, handing the work to another thread costs more than doing it. */
const THREAD_FROM_BYTES = 100_000;
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 4, [constants.BROTLI_PARAM_LGWIN]: 18 } };

export const isWorthCompressing = (body: Buffer, contentType: string) =>
  body.length >= MIN_BYTES && /^text\/|json|xml/.test(contentType);

export async function compress(body: Buffer, encoding: "br" | "gzip") {
  if (body.length < THREAD_FROM_BYTES)
    return encoding === "br" ? brotliCompressSync(body, BROTLI) : gzipSync(body);
  return encoding === "br" ? promisify(brotliCompress)(body, BROTLI) : promisify(gzip)(body);
}
