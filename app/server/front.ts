import { createHeaders, createRequest, sendResponse } from "@remix-run/node-fetch-server";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createRequestHandler, RouterContextProvider, type ServerBuild } from "react-router";
import { isPageSlot } from "~/features/ads/ad";
import { countOnPage, countVisit } from "~/features/counts/counting.server";
import { pathOf } from "~/features/portal/paths";
import { callerContext, type Caller } from "~/lib/caller.server";
import { MAX_UPLOAD_BODY_BYTES } from "~/lib/constants";
import { AppError } from "~/lib/errors";
import { explain } from "~/lib/faults.server";
import { MESSAGES } from "~/lib/messages";
import { sendAnswer, toAnswer } from "./answer";
import { AnswerCache } from "./answer-cache";
import { encodingFor } from "./compression";
import { callerOf, isFromAnotherSite, originOf } from "./origin";
import { isApiPath, refuse, securityHeaders } from "./replies";
import { findStaticFile, sendStaticFile } from "./static-files";

const METHODS = new Set(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]);

const BEACON_PATH = pathOf("beacon");
const PLAIN_ORIGIN = /^https?:\/\/[\w.:[\]-]+$/;

function toRequest(req: IncomingMessage, res: ServerResponse, origin: string) {
  const { url = "" } = req;
  try {
    if (!PLAIN_ORIGIN.test(origin) || !url.startsWith("/")) throw new Error("not an address");
    // The router would warn about a broken escape, at length, at each request.
    decodeURIComponent(url.replace(/\?.*/, ""));
    // A HEAD gets a GET's headers, its length and ETag included; Node leaves the body out.
    const method = req.method === "HEAD" ? "GET" : req.method;
    // Without a signal, which is costly to make, and by which one visitor's leaving could cancel an answer
    // that others are waiting for.
    const hasBody =
      req.headers["transfer-encoding"] !== undefined || Number(req.headers["content-length"]) > 0;
    if (method === "GET" || !hasBody)
      return new Request(origin + url, { method, headers: createHeaders(req) });
    const [protocol, host] = origin.split("//");
    return createRequest(req, res, { protocol, host });
  } catch {
    throw new AppError("invalid", MESSAGES.badRequest);
  }
}

/** A browser only reads our answer once it has sent everything, so what no route read is thrown away. */
function discardRestOfBody(req: IncomingMessage) {
  if (req.complete) return;
  let discarded = 0;
  req.removeAllListeners("data");
  req.on("data", (chunk: Buffer) => {
    discarded += chunk.length;
    if (discarded > 2 * MAX_UPLOAD_BODY_BYTES) req.destroy();
  });
  req.resume();
}

const foreignForm = (origin: string) =>
  new AppError(
    "forbidden",
    `Bu form başka bir adresten gönderildiği için reddedildi. Sayfayı ${origin} adresinden açın.`,
  );

/** Everything ahead of the router: files, the counting beacon, and a cache of what routes answered. */
export function createFront(build: ServerBuild | (() => Promise<ServerBuild>)) {
  const handleRequest = createRequestHandler(build, import.meta.env.MODE);
  const cache = new AnswerCache();

  /** Returns nothing when it has sent the response itself. */
  async function askRoute(req: IncomingMessage, res: ServerResponse, origin: string) {
    const request = toRequest(req, res, origin);
    const { pathname } = new URL(request.url);
    if (isApiPath(pathname)) {
      // The router would answer these in its own data format, not as JSON.
      if (pathname.endsWith(".data")) throw new AppError("notFound", MESSAGES.addressNotFound);
    } else if (request.method !== "GET" && isFromAnotherSite(req, origin)) {
      // Not for the API: it takes no cookie, so another site's request to it carries nobody's rights.
      throw foreignForm(origin);
    }
    const context = new RouterContextProvider(new Map([[callerContext, callerOf(req)]]));
    const response = await handleRequest(request, context);
    for (const [name, value] of Object.entries(securityHeaders(origin))) response.headers.set(name, value);
    // A page that answers a form carries its loader's headers, but is that visitor's alone.
    if (request.method !== "GET") response.headers.delete("Cache-Control");

    if (!response.headers.get("Content-Disposition")?.startsWith("attachment"))
      return toAnswer(response, encodingFor(req));
    // A download can be far larger than memory.
    response.headers.set("Cache-Control", "no-store");
    sendResponse(res, response).catch((error: unknown) => refuse(req, res, origin, explain(error)));
  }

  async function answer(req: IncomingMessage, res: ServerResponse, origin: string, cacheKey?: string) {
    const { method = "", url = "" } = req;
    if (!METHODS.has(method)) throw new AppError("wrongMethod", MESSAGES.methodNotAllowed);
    const queryStart = url.includes("?") ? url.indexOf("?") : url.length;
    const path = url.slice(0, queryStart);

    if (method === "POST" && path === BEACON_PATH) {
      if (isFromAnotherSite(req, origin)) throw foreignForm(origin);
      await countBeacon(new URLSearchParams(url.slice(queryStart)), callerOf(req));
      return void res.writeHead(204, securityHeaders(origin)).end();
    }
    const file = (method === "GET" || method === "HEAD") && findStaticFile(req, path);
    if (file) return sendStaticFile(req, res, origin, file);

    const ask = () => askRoute(req, res, origin);
    const result = await (cacheKey ? cache.render(cacheKey, ask) : ask()).finally(() =>
      discardRestOfBody(req),
    );
    if (result) sendAnswer(req, res, result);
  }

  return (req: IncomingMessage, res: ServerResponse) => {
    const origin = originOf(req);
    // No shareable route reads a cookie; some answer a token differently.
    const mayShare = req.method === "GET" && req.headers.authorization === undefined && !import.meta.env.DEV;
    const cacheKey = mayShare ? `${encodingFor(req)} ${origin} ${req.url}` : undefined;
    const reused = cacheKey && cache.reuse(cacheKey);
    if (reused) return sendAnswer(req, res, reused);
    answer(req, res, origin, cacheKey).catch((error: unknown) => refuse(req, res, origin, explain(error)));
  };
}

/** Our pages' counts. Ahead of the router, which would cost ten times what storing one does. */
function countBeacon(params: URLSearchParams, caller: Caller) {
  const [game, ad, slot] = [params.get("game"), params.get("ad"), params.get("slot")];
  if (game) return countOnPage({ kind: "play", id: game, fromApi: false }, caller);
  if (ad && isPageSlot(slot)) return countOnPage({ kind: "impression", id: ad, slot }, caller);
  if (params.has("visit")) return countVisit(caller);
  throw new AppError("invalid", MESSAGES.badRequest);
}
