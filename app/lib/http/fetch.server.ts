// The one way to fetch an address that the operator has stored or imported.
import { once } from "node:events";
import { get as getHttp, type IncomingMessage } from "node:http";
import { get as getHttps } from "node:https";
import { RequestFilteringHttpAgent, RequestFilteringHttpsAgent } from "request-filtering-agent";
import { MAX_IMAGE_BYTES, REQUEST_TIMEOUT_MS } from "../constants";
import { settings } from "../runtime/settings.server";

const MAX_REDIRECTS = 10;
const USER_AGENT = "Mozilla/5.0 (compatible; Makara)";

interface FetchOptions {
  headers?: Record<string, string>;
  /** The limit for the redirects and the body together. */
  timeLimitMs?: number;
  /** A longer body is cut here. With 0, no body is waited for. */
  maxBytes?: number;
  signal?: AbortSignal;
}

/** The host gave no usable response. */
export class FetchError extends Error {
  /** The address, or one that it redirects to, isn't public, so no connection was made to it. */
  readonly isPrivateAddress: boolean;
  /** The system's error code, such as ENOTFOUND. It is missing after a timeout or a cancellation. */
  readonly code?: string;

  constructor(cause: unknown, wasAborted: boolean) {
    super("fetch failed", { cause });
    // The agent's error has no class or code of its own.
    this.isPrivateAddress = /is not allowed\. Because/.test(String(cause));
    if (!wasAborted && cause instanceof Error && "code" in cause) this.code = String(cause.code);
  }
}

/** Returns the last response with its body unread, and in `via` every address on the way to it. */
async function followRedirects(address: string, headers: Record<string, string>, signal: AbortSignal) {
  let url = new URL(address);
  // As in a browser, a cookie that a redirect sets goes back to the same host.
  const cookies = new Map<string, string[]>();
  for (const via = [url]; via.length <= MAX_REDIRECTS + 1; via.push(url)) {
    const isSecure = url.protocol === "https:";
    const get = isSecure ? getHttps : getHttp;
    const Agent = isSecure ? RequestFilteringHttpsAgent : RequestFilteringHttpAgent;
    const request = get(url, {
      signal,
      // The panel must be no way into the server's own network. The agent checks the IP address that it connects to.
      agent: new Agent({ allowPrivateIPAddress: settings.ALLOW_PRIVATE_ADDRESSES }),
      headers: {
        "User-Agent": USER_AGENT,
        ...headers,
        ...(cookies.has(url.host) && { Cookie: cookies.get(url.host)?.join("; ") }),
      },
    });
    // A later failure is thrown to the reader of the body.
    request.on("error", () => {});
    const [response] = (await once(request, "response")) as [IncomingMessage];
    const status = response.statusCode ?? 0;
    const { location } = response.headers;
    if (!location || status < 300 || status > 399) return { url, via, status, response };
    response.destroy();
    const set = response.headers["set-cookie"]?.map((cookie) => cookie.replace(/;.*/, ""));
    if (set) cookies.set(url.host, [...(cookies.get(url.host) ?? []), ...set]);
    // Node gives each byte of a header as one letter. A browser keeps the bytes.
    url = new URL(
      location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`),
      url,
    );
  }
  throw new Error("too many redirects");
}

/** Reads at most `maxBytes` of a body, and hangs up. */
export async function readStart(response: IncomingMessage, maxBytes: number) {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of response) {
    chunks.push(chunk);
    length += chunk.length;
    if (length >= maxBytes) break;
  }
  return Buffer.concat(chunks, Math.min(length, maxBytes));
}

/**
 * Fetches a public address as a browser would, within a time limit and a size limit. The body of an error page isn't read.
 * Whatever goes wrong, it throws a `FetchError`, and it leaves no connection open.
 */
export async function fetchRemote(address: string, options: FetchOptions = {}) {
  const { headers = {}, timeLimitMs = REQUEST_TIMEOUT_MS, maxBytes = MAX_IMAGE_BYTES, signal } = options;
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  const timer = setTimeout(hangUp, timeLimitMs);
  signal?.addEventListener("abort", hangUp);
  try {
    signal?.throwIfAborted();
    const { url, via, status, response } = await followRedirects(address, headers, connection.signal);
    const body = status < 400 && maxBytes > 0 ? await readStart(response, maxBytes) : Buffer.alloc(0);
    // A body that ends with its connection would look whole after we have hung up.
    connection.signal.throwIfAborted();
    return { url, via, status, headers: response.headers, body };
  } catch (error) {
    throw new FetchError(error, connection.signal.aborted || Boolean(signal?.aborted));
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", hangUp);
    hangUp();
  }
}
