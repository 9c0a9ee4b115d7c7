import { hash } from "node:crypto";
import type { Topic } from "../runtime/cache.server";
import { pathOf } from "./paths";

/** The instant at which a shared response expires, such as when an ad ends. */
export const GOOD_UNTIL_HEADER = "Makara-Good-Until";
/** The topics whose change invalidates it, with spaces between them. */
export const DEPENDS_ON_HEADER = "Makara-Depends-On";

/**
 * Headers for a response that is the same for everyone. The server's front may reuse it under load, a proxy
 * may keep it for a second, and a browser revalidates it each time. Any other response is `no-store`.
 */
export function shareable(dependsOn: Topic[], goodUntil = Infinity) {
  const headers = new Headers({ "Cache-Control": "public, max-age=0, s-maxage=1" });
  if (goodUntil < Infinity) headers.set(GOOD_UNTIL_HEADER, String(goodUntil));
  headers.set(DEPENDS_ON_HEADER, ["responses", ...dependsOn].join(" "));
  return headers;
}

/** For an API call that tells an admin more than it tells others. */
export function shareableWithoutToken(requestHeaders: Headers, dependsOn: Topic[], goodUntil?: number) {
  if (requestHeaders.has("Authorization")) return undefined;
  const headers = shareable(dependsOn, goodUntil);
  headers.set("Vary", "Authorization");
  return headers;
}

export function shareableText(type: string, text: BodyInit, dependsOn: Topic[]) {
  const headers = shareable(dependsOn);
  headers.set("Content-Type", `${type}; charset=utf-8`);
  return new Response(text, { headers });
}

/** The key under which a cache would keep the response to this request. */
export const cacheKeyOf = ({ url, headers }: Request) =>
  hash("sha1", url + headers.get("Accept-Encoding"), "base64");

/**
 * The address of our own page from which a link opened this one, unless that is the bare home page. Without scripts,
 * 'Geri' leads there, so such a page is that visitor's alone. deploy/nginx.conf lets these requests past its cache.
 */
export function pageBefore(origin: string, path: string, referer?: string | null, accept?: string | null) {
  if (!referer?.startsWith(`${origin}/`) || !accept?.startsWith("text/html")) return undefined;
  // The home page has no 'Geri'.
  if (path === pathOf("home")) return undefined;
  const address = referer.slice(origin.length);
  // A second slash would name another host.
  return /^\/[\w?]/.test(address) && address.split("?")[0] !== path ? address : undefined;
}
