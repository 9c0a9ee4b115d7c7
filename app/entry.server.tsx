import { hash } from "node:crypto";
import { text } from "node:stream/consumers";
import type { ReadableStream } from "node:stream/web";
import { renderToString } from "react-dom/server";
import {
  isRouteErrorResponse,
  ServerRouter,
  type EntryContext,
  type HandleErrorFunction,
  type RouterContextProvider,
} from "react-router";
import { withLateScripts } from "~/features/portal/late-scripts.server";
import { getBrandHead } from "~/features/settings/brand.server";
import { explain } from "~/lib/runtime/faults.server";
import { pageContext } from "~/lib/http/page.server";
import { newToken } from "~/lib/runtime/random.server";
import { NonceContext } from "~/ui/nonce";

// It never leaves the process: it only marks the scripts that are ours until they are hashed.
const nonce = newToken();
const NONCE_ATTRIBUTE = ` nonce="${nonce}"`;
const OWN_SCRIPT = new RegExp(`<script[^>]*${NONCE_ATTRIBUTE}[^>]*>(.*?)</script>`, "gs");

/** A cached page would reuse a nonce, so its inline scripts are allowed by their hashes. */
function contentSecurityPolicy(html: string) {
  const hashes = [...html.matchAll(OWN_SCRIPT)].map(
    ([, code = ""]) => `'sha256-${hash("sha256", code, "base64")}'`,
  );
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

/**
 * The front compresses and caches complete pages, and a string takes a third less time than a stream. React
 * can't wait for the router's stream of loader data then, so this writes the script that hands it over.
 */
async function renderWhole({ url }: Request, { serverHandoffStream, ...context }: EntryContext) {
  const handoff = JSON.stringify(await text(serverHandoffStream as ReadableStream)).replaceAll(
    "<",
    "\\u003c",
  );
  const html = renderToString(
    <NonceContext value={nonce}>
      <ServerRouter context={context} url={url} nonce={nonce} />
    </NonceContext>,
  );
  const script = `{let stream=window.__reactRouterContext.streamController;stream.enqueue(${handoff});stream.close()}`;
  const end = html.lastIndexOf("</body>");
  return `<!DOCTYPE html>${html.slice(0, end)}<script${NONCE_ATTRIBUTE}>${script}</script>${html.slice(end)}`;
}

export default async function handleRequest(
  request: Request,
  status: number,
  headers: Headers,
  context: EntryContext,
  loadContext: RouterContextProvider,
) {
  const rendered = (await renderWhole(request, context)).replace("</head>", `${await getBrandHead()}</head>`);
  // Vite's development scripts have to run in their own order.
  const isPortal =
    !import.meta.env.DEV && context.staticHandlerContext.matches.some(({ route }) => route.id === "portal");
  const html = isPortal ? withLateScripts(rendered, context.manifest, NONCE_ATTRIBUTE) : rendered;
  headers.set("Content-Type", "text/html; charset=utf-8");
  // Vite's development scripts are inline, and not ours to mark.
  if (!import.meta.env.DEV) headers.set("Content-Security-Policy", contentSecurityPolicy(html));
  loadContext.set(pageContext, Buffer.from(html.replaceAll(NONCE_ATTRIBUTE, "")));
  return new Response(null, { status, headers });
}

export const handleError: HandleErrorFunction = (error, { request }) => {
  if (!request.signal.aborted && !isRouteErrorResponse(error)) explain(error);
};
