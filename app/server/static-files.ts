import { existsSync, readdirSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { extname, join } from "node:path";
import send from "send";
import { imageFolders } from "~/features/games/covers.server";
import { picturesFolder } from "~/features/uploads/folder.server";
import { AppError } from "~/lib/http/errors";
import { MESSAGES } from "~/lib/http/messages";
import { PICTURE_NAME } from "~/lib/input/addresses";
import { PACKAGE_ROOT } from "~/lib/runtime/disk.server";
import { settings } from "~/lib/runtime/settings.server";
import { encodingFor } from "./compression";
import { originOf } from "./origin";
import { refuse, securityHeaders } from "./replies";

const CLIENT_FOLDER = join(PACKAGE_ROOT, "build/client");
const FOREVER = "public, max-age=31536000, immutable";
/** For files that can change under the same name. */
const BRIEFLY = "public, max-age=600";
const PICTURE_FOLDER = /^\/(uploads|images)(\/.+)$/;
const CODE_TYPES: Record<string, string> = { ".js": "text/javascript", ".css": "text/css" };

const builtPaths = new Set(
  existsSync(CLIENT_FOLDER)
    ? readdirSync(CLIENT_FOLDER, { recursive: true, encoding: "utf8" })
        .map((name) => `/${name.replaceAll("\\", "/")}`)
        .filter((path) => extname(path) && !/\/\./.test(path))
    : [],
);

interface StaticFile {
  /** Tried in order. */
  roots: string[];
  path: string;
  headers: Record<string, string>;
}

export function findStaticFile(req: IncomingMessage, path: string): StaticFile | undefined {
  const [, area, picture] = (PICTURE_NAME.test(path) && PICTURE_FOLDER.exec(path)) || [];
  if (picture && area === "uploads") {
    // A restore may finish moving its pictures between now and the reading.
    const roots = [...new Set([picturesFolder(), settings.UPLOADS_DIR])];
    return { roots, path: picture, headers: { "cache-control": FOREVER } };
  }
  if (picture) return { roots: imageFolders(), path: picture, headers: { "cache-control": BRIEFLY } };
  if (!builtPaths.has(path)) return undefined;

  const headers = {
    "cache-control": path.startsWith("/assets/") ? FOREVER : BRIEFLY,
    vary: "Accept-Encoding",
  };
  const encoding = encodingFor(req);
  const compressed = `${path}.${encoding === "br" ? "br" : "gz"}`;
  if (encoding === "identity" || !builtPaths.has(compressed))
    return { roots: [CLIENT_FOLDER], path, headers };
  const described = {
    "content-encoding": encoding,
    "content-type": `${CODE_TYPES[extname(path)]}; charset=utf-8`,
  };
  return { roots: [CLIENT_FOLDER], path: compressed, headers: { ...headers, ...described } };
}

export function sendStaticFile(req: IncomingMessage, res: ServerResponse, file: StaticFile) {
  const [root, ...roots] = file.roots;
  if (!root) return refuse(req, res, new AppError("notFound", MESSAGES.addressNotFound));
  const tryNextRoot = () => sendStaticFile(req, res, { ...file, roots });
  // An immutable file is never revalidated, so it needs no validators, and a first visit fetches many of them.
  const canChange = file.headers["cache-control"] !== FOREVER;
  send(req, file.path, {
    root,
    index: false,
    acceptRanges: false,
    cacheControl: false,
    etag: canChange,
    lastModified: canChange,
  })
    .on("headers", () => {
      for (const [name, value] of Object.entries({ ...securityHeaders(originOf(req)), ...file.headers }))
        res.setHeader(name, value);
    })
    .on("directory", tryNextRoot)
    .on("error", tryNextRoot)
    .pipe(res);
}
