// Asks for an address that the operator has stored.
import { once } from "node:events";
import { get as getHttp, type IncomingMessage } from "node:http";
import { get as getHttps } from "node:https";
import {
  RequestFilteringHttpAgent,
  RequestFilteringHttpsAgent,
  type RequestFilteringAgentOptions,
} from "request-filtering-agent";
import { settings } from "../runtime/settings.server";

const MAX_REDIRECTS = 10;
const USER_AGENT = "Mozilla/5.0 (compatible; Makara)";

/** A public site asks only public addresses, so that the panel is no way into the server's own network. */
const reachOfSite = (): RequestFilteringAgentOptions => ({ allowPrivateIPAddress: !settings.PUBLIC_URL });

/** The agents say so in no other way. */
export const isPrivateRefusal = (error: unknown) => /is not allowed\. Because/.test(String(error));

/** The answer at the end of its redirects, with the body unread, and the addresses on the way `via`. Each connection's address is judged as it is made. */
export async function ask(
  address: string,
  headers: Record<string, string>,
  signal: AbortSignal,
  reach = reachOfSite(),
) {
  let url = new URL(address);
  // As in a browser, a cookie that a redirect sets goes back to the same host.
  const cookies = new Map<string, string[]>();
  for (const via = [url]; via.length <= MAX_REDIRECTS + 1; via.push(url)) {
    const [get, Agent] =
      url.protocol === "https:"
        ? [getHttps, RequestFilteringHttpsAgent]
        : [getHttp, RequestFilteringHttpAgent];
    const request = get(url, {
      signal,
      agent: new Agent(reach),
      headers: {
        "User-Agent": USER_AGENT,
        ...headers,
        ...(cookies.has(url.host) && { Cookie: cookies.get(url.host)?.join("; ") }),
      },
    });
    // A later failure reaches whoever reads the body.
    request.on("error", () => {});
    const [answer] = (await once(request, "response")) as [IncomingMessage];
    const {
      statusCode: status = 0,
      headers: { location },
    } = answer;
    if (!location || status < 300 || status > 399) return { url, via, status, answer };
    answer.destroy();
    const set = answer.headers["set-cookie"]?.map((cookie) => cookie.replace(/;.*/, ""));
    if (set) cookies.set(url.host, [...(cookies.get(url.host) ?? []), ...set]);
    // Node gives each byte of a header as one letter. A browser keeps the bytes.
    url = new URL(
      location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`),
      url,
    );
  }
  throw new Error("too many redirects");
}

/** Reads until it has at least that many bytes, and hangs up. */
export async function readStart(answer: IncomingMessage, wantedBytes: number) {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of answer) {
    chunks.push(chunk);
    if ((length += chunk.length) >= wantedBytes) break;
  }
  return Buffer.concat(chunks);
}
