import { createHeaders, createRequest, sendResponse } from "@remix-run/node-fetch-server";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { RouterContextProvider, type ServerBuild } from "react-router";
import { inStore, kept } from "~db/store";
import { findRedirect } from "~/features/portal/redirects.server";
import { MB } from "~/lib/constants";
import { callerContext } from "~/lib/http/caller.server";
import { AppError } from "~/lib/http/errors";
import { MESSAGES } from "~/lib/http/messages";
import { OLD_HOME_PARAMS, pathOf } from "~/lib/http/paths";
import { serverContext } from "~/lib/http/request-timeout.server";
import { pageBefore } from "~/lib/http/sharing.server";
import { createQueue } from "~/lib/runtime/queue.server";
import { countBeacon } from "./beacon";
import { bufferResponse, sendBuffered, type BufferedResponse } from "./buffered-response";
import { encodingFor } from "./compression";
import { callerOf, isFromAnotherSite, originOf } from "./origin";
import { dropIfTooFarAhead } from "./render/pipelining";
import { areaOf, createRouter } from "./render/route-tables";
import { isApiPath, refuse, securityHeaders } from "./replies";
import { ResponseCache } from "./response-cache";
import { asShared } from "./shared-routes";
import { findStaticFile, sendStaticFile } from "./static-files";

const METHODS = new Set(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]);

const BEACON_PATH = pathOf("beacon");
const isRead = ({ method }: IncomingMessage) => method === "GET" || method === "HEAD";

/** What scanners look for: hidden files, other programs' scripts and folders, and forgotten copies. */
const PROBE =
  /\/\.\w|^\/(wp-|wordpress|cgi-bin|vendor|phpmyadmin|actuator)|\.(php\d?|aspx?|jsp|cgi|env|ini|conf|ya?ml|json|xml|js|map|txt|log|sql|sqlite|bak|old|zip|gz|tar|rar)$/i;
/** A browser says when a person is opening a page, as one may by an old link to a .php file. */
const isProbe = (path: string, { headers }: IncomingMessage) =>
  PROBE.test(path) &&
  headers["sec-fetch-dest"] !== "document" &&
  areaOf(path) === "site" &&
  !asShared(path, "");

const OLD_HOME_ADDRESS = new RegExp(`^/\\?(.*&)?(${OLD_HOME_PARAMS.join("|")})=`);

/** Only used where we have no page, so that it hides none. It isn't cached, so that the operator can correct it. */
async function redirectIfOld(req: IncomingMessage, res: ServerResponse) {
  const url = isRead(req) && URL.parse(`http://localhost${req.url}`);
  const location = url && (await inStore(() => findRedirect(url)));
  if (location)
    res.writeHead(301, { ...securityHeaders(originOf(req)), location, "cache-control": "no-store" }).end();
  return Boolean(location);
}

const hasOwnWayBack = ({ headers }: IncomingMessage, origin: string, path: string) =>
  pageBefore(origin, path, headers.referer, headers.accept) !== undefined;

const PLAIN_ORIGIN = /^https?:\/\/[\w.:[\]-]+$/;

function toRequest(req: IncomingMessage, res: ServerResponse, origin: string, url: string) {
  try {
    if (!PLAIN_ORIGIN.test(origin) || !url.startsWith("/")) throw new Error("not an address");
    // The router would warn about a broken escape, at length, at each request.
    decodeURIComponent(url.replace(/\?.*/, ""));
    // A HEAD gets a GET's headers, its length and ETag included; Node leaves the body out.
    const method = req.method === "HEAD" ? "GET" : req.method;
    // Without a signal, which is costly to make, and by which one visitor's leaving could cancel a response
    // that others are waiting for.
    const hasBody =
      req.headers["transfer-encoding"] !== undefined || Number(req.headers["content-length"]) > 0;
    if (method === "GET" || !hasBody)
      return new Request(origin + url, { method, headers: createHeaders(req) });
    const [protocol, name] = origin.split("//");
    return createRequest(req, res, { protocol, host: name });
  } catch {
    throw new AppError("invalid", MESSAGES.badRequest);
  }
}

/** As much as deploy/nginx.conf lets through. */
const MAX_DISCARDED_BYTES = 100 * MB;

/** A browser only reads our response once it has sent everything, so what no route read is thrown away. */
function discardRestOfBody(req: IncomingMessage) {
  if (req.complete) return;
  let discarded = 0;
  req.removeAllListeners("data");
  req.on("data", (chunk: Buffer) => {
    discarded += chunk.length;
    if (discarded > MAX_DISCARDED_BYTES) req.destroy();
  });
  req.resume();
}

function foreignForm({ headers }: IncomingMessage, origin: string) {
  const opened = URL.parse(headers.origin ?? "");
  // The form is our own, so it may be the setting that is wrong.
  const advice =
    opened && opened.host === headers.host
      ? ` Sitenin doğru adresi ${opened.origin} ise sunucudaki .env dosyasına PUBLIC_URL=${opened.origin} yazıp Makara’yı yeniden başlatın.`
      : "";
  return new AppError(
    "forbidden",
    `Bu form başka bir adresten gönderildiği için reddedildi. Sayfayı ${origin} adresinden açın.${advice}`,
  );
}

/** One request enters the router in each turn of the event loop, so a cached response never waits behind many. */
const turns = createQueue(1000, "site çok yoğun");

/** Everything ahead of the router: files, the counting beacon, and a cache of the routes' responses. */
export function createFront(build: ServerBuild | (() => Promise<ServerBuild>)) {
  const handleRequest = createRouter(build);
  const cache = kept(() => new ResponseCache());

  /** Returns nothing when it has sent the response itself. */
  async function callRoute(req: IncomingMessage, res: ServerResponse, origin: string, url: string) {
    await turns(nextTurn);
    return inStore(() => route(req, res, origin, url));
  }

  async function route(req: IncomingMessage, res: ServerResponse, origin: string, url: string) {
    const request = toRequest(req, res, origin, url);
    const { pathname } = new URL(request.url);
    if (isApiPath(pathname)) {
      // The router would answer these in its own data format, not as JSON.
      if (pathname.endsWith(".data")) throw new AppError("notFound", MESSAGES.addressNotFound);
    } else if (request.method !== "GET" && isFromAnotherSite(req, origin)) {
      // Not for the API: it takes no cookie, so another site's request to it carries nobody's rights.
      throw foreignForm(req, origin);
    }
    const context = new RouterContextProvider(new Map([[callerContext, callerOf(req)]]));
    context.set(serverContext, (req.socket as Socket & { server: Server }).server);
    const response = await handleRequest(request, context);
    for (const [name, value] of Object.entries(securityHeaders(origin))) response.headers.set(name, value);
    // A page that answers a form carries its loader's headers, but is that visitor's alone.
    if (request.method !== "GET" || hasOwnWayBack(req, origin, pathname))
      response.headers.delete("Cache-Control");

    if (!response.headers.get("Content-Disposition")?.startsWith("attachment"))
      return bufferResponse(response, encodingFor(req), url.includes("?"));
    // A download can be far larger than memory.
    response.headers.set("Cache-Control", "no-store");
    sendResponse(res, response).catch((error: unknown) => refuse(req, res, error));
  }

  /** For a request whose response is never shared with others. */
  async function respondUnshared(req: IncomingMessage, res: ServerResponse, origin: string, path: string) {
    const { method = "", url = "" } = req;
    if (!METHODS.has(method)) throw new AppError("wrongMethod", MESSAGES.methodNotAllowed);

    if (method === "POST" && path === BEACON_PATH) {
      if (isFromAnotherSite(req, origin)) throw foreignForm(req, origin);
      const params = new URLSearchParams(url.slice(path.length + 1));
      await inStore(() => countBeacon(params, callerOf(req), req.headers.cookie));
      return void res.writeHead(204, securityHeaders(origin)).end();
    }
    const file = isRead(req) && findStaticFile(req, path);
    if (file) return sendStaticFile(req, res, file);
    if (isProbe(path, req)) {
      if (await redirectIfOld(req, res)) return;
      throw new AppError("notFound", MESSAGES.pageNotFound);
    }
    return callRoute(req, res, origin, url).finally(() => discardRestOfBody(req));
  }

  function serve(req: IncomingMessage, res: ServerResponse) {
    const { url = "" } = req;
    const origin = originOf(req);
    const queryStart = url.includes("?") ? url.indexOf("?") : url.length;
    const path = url.slice(0, queryStart);
    const query = url.slice(queryStart + 1);
    const send = (pending: Promise<BufferedResponse | undefined>) =>
      void pending
        .then(async (response) => {
          if (response?.status === 404 && (await redirectIfOld(req, res))) return;
          if (response) sendBuffered(req, res, response);
        })
        .catch((error: unknown) => refuse(req, res, error));

    // No shared route reads a cookie, but some respond differently to a token.
    const mayShare = isRead(req) && req.headers.authorization === undefined;
    const shared = mayShare && asShared(path, query);
    if (!shared) return send(respondUnshared(req, res, origin, path));

    // In development, a copy would hide a change to the code.
    if (import.meta.env.DEV || hasOwnWayBack(req, origin, path))
      return send(callRoute(req, res, origin, shared.url));

    const encoding = encodingFor(req);
    const key = `${encoding} ${origin} ${shared.url}`;
    const copy = cache().reuse(`${encoding} ${shared.kind}`, key);
    if (copy) sendBuffered(req, res, copy);
    else send(cache().render(key, () => callRoute(req, res, origin, shared.url)));
  }

  return (req: IncomingMessage, res: ServerResponse) => {
    if (dropIfTooFarAhead(req, res)) return;
    if (!OLD_HOME_ADDRESS.test(req.url ?? "")) return serve(req, res);
    redirectIfOld(req, res)
      .then((isSent) => isSent || serve(req, res))
      .catch((error: unknown) => refuse(req, res, error));
  };
}
