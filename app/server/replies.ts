import type { IncomingMessage, ServerResponse } from "node:http";
import { THEME_COLOR } from "~/lib/constants";
import { AppError } from "~/lib/http/errors";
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

const RESTORING = "Site bir yedekten geri yükleniyor. Birkaç saniye içinde yeniden açılacak.";

const RESTORING_PAGE = `<!doctype html><html lang="tr"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="refresh" content="2"><title>Kısa bir ara</title>
<body style="margin:0;height:100vh;display:grid;place-content:center;padding:0 24px;text-align:center;font:17px/1.5 system-ui;color:#fff;background:${THEME_COLOR}">
<h1>Kısa bir ara</h1><p>${RESTORING}</p>`;

/** A browser that opens a page gets a notice that reloads itself. */
export function refuseWhileRestoring(req: IncomingMessage, res: ServerResponse) {
  const error = new AppError("unavailable", RESTORING, { retryAfterS: 2 });
  if (req.method !== "GET" || !req.headers.accept?.includes("text/html")) return refuse(req, res, error);
  const headers = { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" };
  res
    .writeHead(error.status, { ...securityHeaders(originOf(req)), ...error.headers, ...headers })
    .end(RESTORING_PAGE);
}
