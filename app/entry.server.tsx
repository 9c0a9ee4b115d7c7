import { hash } from "node:crypto";
import { isRouteErrorResponse, type EntryContext, type HandleErrorFunction } from "react-router";
import { reportError } from "~/lib/runtime/faults.server";
import { newToken } from "~/lib/runtime/random.server";
import { withLateScripts } from "~/server/render/late-scripts";
import { renderWhole } from "~/server/render/whole-page";

// The nonce is never sent. It only marks our own scripts until they are hashed.
const nonce = newToken();
const NONCE_ATTRIBUTE = ` nonce="${nonce}"`;

/** A cached page would reuse a nonce, so its inline scripts are allowed by their hashes. `pieces` are the page, cut at each nonce. */
function contentSecurityPolicy(pieces: string[]) {
  const hashes = pieces.slice(1).flatMap((piece, index) => {
    const before = pieces[index] ?? "";
    if (!before.startsWith("<script", before.lastIndexOf("<"))) return [];
    const code = piece.slice(piece.indexOf(">") + 1, piece.indexOf("</script>"));
    return `'sha256-${hash("sha256", code, "base64")}'`;
  });
  return [
    "default-src 'self'",
    `script-src 'self' ${hashes.join(" ")}`,
    "style-src 'self' 'unsafe-inline'",
    // The operator chooses the hosts of games, covers and ads.
    "img-src * data: blob:",
    "frame-src *",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

export default async function handleRequest(
  request: Request,
  status: number,
  headers: Headers,
  context: EntryContext,
) {
  const rendered = await renderWhole(request.url, context, nonce);
  // Vite's development scripts have to run in their own order.
  const isPortal =
    !import.meta.env.DEV && context.staticHandlerContext.matches.some(({ route }) => route.id === "portal");
  const html = isPortal ? withLateScripts(rendered, context.manifest, NONCE_ATTRIBUTE) : rendered;
  const pieces = html.split(NONCE_ATTRIBUTE);
  headers.set("Content-Type", "text/html; charset=utf-8");
  // Vite's development scripts are inline, and not ours to mark.
  if (!import.meta.env.DEV) headers.set("Content-Security-Policy", contentSecurityPolicy(pieces));
  // `Response` would copy a string or a buffer several times, and takes a stream as it is.
  const body = new ReadableStream({
    start(controller) {
      controller.enqueue(Buffer.from(pieces.join("")));
      controller.close();
    },
  });
  return new Response(body, { status, headers });
}

export const handleError: HandleErrorFunction = (error, { request }) => {
  if (!request.signal.aborted && !isRouteErrorResponse(error)) reportError(error);
};
