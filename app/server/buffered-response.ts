import { hash } from "node:crypto";
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { Topic } from "~/lib/runtime/cache.server";
import { DEPENDS_ON_HEADER, GOOD_UNTIL_HEADER } from "~/lib/http/sharing.server";
import { compress, isWorthCompressing, type Encoding } from "./compression";
import { watchUntilSent } from "./slow-clients";

/** A route's response, ready to be sent any number of times. */
export interface BufferedResponse {
  status: number;
  headers: OutgoingHttpHeaders;
  body: Buffer;
  /** Set when the route said that anyone may get these bytes. */
  sharing?: { goodUntil: number; dependsOn: Topic[]; plainBytes: number };
}

/** `arrayBuffer` would copy a large list twice more. */
async function bytesOf({ body }: Response) {
  const chunks: Uint8Array[] = [];
  for await (const chunk of body ?? []) chunks.push(chunk);
  const [first] = chunks;
  return first && chunks.length === 1
    ? Buffer.from(first.buffer, first.byteOffset, first.length)
    : Buffer.concat(chunks);
}

/** A response that `isRarelyReused` is compressed less well, in half the time. */
export async function bufferResponse(
  response: Response,
  encoding: Encoding,
  isRarelyReused: boolean,
): Promise<BufferedResponse> {
  const { status } = response;
  const cookies = response.headers.getSetCookie();
  const isShared =
    status === 200 && cookies.length === 0 && response.headers.get("Cache-Control")?.startsWith("public");
  const goodUntil = Number(response.headers.get(GOOD_UNTIL_HEADER) ?? Infinity);
  const dependsOn = (response.headers.get(DEPENDS_ON_HEADER)?.split(" ") ?? []) as Topic[];
  response.headers.delete(GOOD_UNTIL_HEADER);
  response.headers.delete(DEPENDS_ON_HEADER);

  const headers: BufferedResponse["headers"] = Object.fromEntries(response.headers);
  if (cookies.length > 0) headers["set-cookie"] = cookies;
  const bytes = await bytesOf(response);
  const plainBytes = bytes.length;
  let body = bytes;

  if (isShared) headers.etag = `W/"${hash("sha1", body, "base64url").slice(0, 16)}"`;
  else headers["cache-control"] = "no-store";

  if (isWorthCompressing(body, String(headers["content-type"]))) {
    headers.vary = headers.vary ? `${headers.vary}, Accept-Encoding` : "Accept-Encoding";
    if (encoding !== "identity") {
      headers["content-encoding"] = encoding;
      // Copied, since the compressor's output is a slice of a far larger buffer that a cache would keep alive.
      body = Buffer.from(new Uint8Array(await compress(body, encoding, isRarelyReused || !isShared)).buffer);
      // A long list's buffer can shrink, which frees its megabytes without waiting for a collection.
      if (bytes.buffer instanceof ArrayBuffer && bytes.buffer.resizable) bytes.buffer.resize(0);
    }
  }
  if (status !== 204) headers["content-length"] = String(body.length);
  return {
    status,
    headers,
    body,
    sharing: isShared ? { goodUntil, dependsOn, plainBytes } : undefined,
  };
}

export function sendBuffered(
  req: IncomingMessage,
  res: ServerResponse,
  { status, headers, body }: BufferedResponse,
) {
  const known = req.headers["if-none-match"];
  if (known && headers.etag && known.includes(headers.etag.slice(2))) {
    // No Content-Security-Policy is sent, so the browser keeps the one that matches its copy.
    res.writeHead(304, {
      etag: headers.etag,
      "x-content-type-options": "nosniff",
      "cache-control": headers["cache-control"],
      vary: headers.vary ?? "Accept-Encoding",
    });
    return void res.end();
  }
  res.writeHead(status, headers);
  res.end(body);
  watchUntilSent(res, body);
}
