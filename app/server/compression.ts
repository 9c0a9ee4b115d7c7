import { LRUCache } from "lru-cache";
import Negotiator from "negotiator";
import type { IncomingMessage } from "node:http";
import { promisify } from "node:util";
import { brotliCompress, brotliCompressSync, constants, gzip, gzipSync } from "node:zlib";

export type Encoding = "br" | "gzip" | "identity";

const ENCODINGS: Encoding[] = ["br", "gzip", "identity"];

/** Browsers send only a few different headers, and parsing one costs a good part of a cached response. */
const encodings = new LRUCache<string, Encoding>({
  max: 100,
  memoMethod(accepted) {
    const negotiator = new Negotiator({ headers: { "accept-encoding": accepted } });
    // @ts-expect-error -- The types are those of version 0.6, which had no `preferred` to settle a tie.
    const best = negotiator.encoding(ENCODINGS, { preferred: ENCODINGS });
    return (best ?? "identity") as Encoding;
  },
});

export const encodingFor = (req: IncomingMessage) => encodings.memo(req.headers["accept-encoding"] ?? "");

const MIN_BYTES = 1024;
/** Below this, handing the work to another thread costs more than doing it. */
const THREAD_FROM_BYTES = 250_000;

export const isWorthCompressing = (body: Buffer, contentType: string) =>
  body.length >= MIN_BYTES && /^text\/|json|xml/.test(contentType);

/** Most pages are compressed for one visitor. Brotli's next level would save 1% of their bytes, in a fifth more time. */
export async function compress(body: Buffer, encoding: "br" | "gzip", prefersSpeed: boolean) {
  const options = {
    level: prefersSpeed ? 1 : 4,
    params: { [constants.BROTLI_PARAM_QUALITY]: prefersSpeed ? 1 : 2, [constants.BROTLI_PARAM_LGWIN]: 18 },
  };
  if (body.length < THREAD_FROM_BYTES)
    return (encoding === "br" ? brotliCompressSync : gzipSync)(body, options);
  return encoding === "br" ? promisify(brotliCompress)(body, options) : promisify(gzip)(body, options);
}
