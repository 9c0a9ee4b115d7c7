import type { IncomingMessage } from "node:http";
import proxyaddr from "proxy-addr";
import type { Caller } from "~/lib/http/caller.server";
import { unknownProxy } from "~/lib/http/caller.server";
import { settings } from "~/lib/runtime/settings.server";

const isTrustedHop = (_address: string, hop: number) => hop < settings.TRUST_PROXY;

/** The value that the outermost trusted proxy gave; anything before it came from the visitor. */
function forwarded(req: IncomingMessage, header: string) {
  if (settings.TRUST_PROXY === 0) return undefined;
  return req.headers[header]?.toString().split(",").slice(-settings.TRUST_PROXY)[0]?.trim();
}

/** The site's address as the visitor sees it. Not validated when it comes from the request. */
export function originOf(req: IncomingMessage) {
  if (settings.PUBLIC_URL) return settings.PUBLIC_URL;
  const protocol = forwarded(req, "x-forwarded-proto") === "https" ? "https" : "http";
  return `${protocol}://${forwarded(req, "x-forwarded-host") ?? req.headers.host ?? "localhost"}`;
}

export function callerOf(req: IncomingMessage): Caller {
  const { headers } = req;
  if (settings.TRUST_PROXY === 0 && headers["x-forwarded-for"]) unknownProxy.seenAt = Date.now();
  const purpose = headers["sec-purpose"] ?? headers.purpose ?? headers["x-purpose"] ?? headers["x-moz"];
  return {
    address: (settings.TRUST_PROXY ? proxyaddr(req, isTrustedHop) : req.socket.remoteAddress) ?? "",
    userAgent: headers["user-agent"] ?? "",
    isAutomatic:
      req.method === "HEAD" || (purpose !== undefined && /prefetch|prerender|preview/i.test(String(purpose))),
  };
}

/** Whether a browser says that another site made this request. */
export function isFromAnotherSite(req: IncomingMessage, origin: string) {
  const claimed = req.headers.origin;
  if (claimed === undefined)
    return ["cross-site", "same-site"].includes(String(req.headers["sec-fetch-site"]));
  return claimed !== origin && claimed !== URL.parse(origin)?.origin;
}
