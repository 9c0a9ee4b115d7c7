import type { IncomingMessage, ServerResponse } from "node:http";
import { reportError } from "~/lib/runtime/faults.server";
import { originOf } from "./origin";

/** The headers of every response. A page's Content-Security-Policy comes from entry.server.tsx. */
export function securityHeaders(origin: string): Record<string, string> {
  return {
    "x-content-type-options": "nosniff",
    ...(origin.startsWith("https:") && { "strict-transport-security": "max-age=31536000" }),
  };
}

export const isApiPath = (path: string) => /^\/api(\/|\?|$)/i.test(path);

/** For a request that never reaches a route. */
export function refuse(req: IncomingMessage, res: ServerResponse, thrown: unknown) {
  const error = reportError(thrown);
  if (res.headersSent) return void res.destroy();
  const asJson = isApiPath(req.url ?? "");
  for (const name of res.getHeaderNames()) res.removeHeader(name);
  res.writeHead(error.status, {
    ...securityHeaders(originOf(req)),
    ...error.headers,
    "content-type": `${asJson ? "application/json" : "text/plain"}; charset=utf-8`,
    "cache-control": "no-store",
  });
  res.end(asJson ? JSON.stringify({ success: false, error: error.message }) : error.message);
}
