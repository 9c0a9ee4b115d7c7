import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { unescape } from "node:querystring";
import { PACKAGE_ROOT } from "~/lib/runtime/disk.server";
import { invalidate } from "~/lib/runtime/cache.server";
import { settings } from "~/lib/runtime/settings.server";

/** Where /images/ is served from. The first folder wins. */
export const imageFolders = () => [join(settings.UPLOADS_DIR, "images"), join(PACKAGE_ROOT, "public/images")];

let fileNames = new Set<string>();
let scannedState = "";

/** Reads the folders again if files were added or removed, and returns whether any were. */
export function rescanLocalCovers() {
  const folders = imageFolders()
    .map((path) => ({ path, stats: statSync(path, { throwIfNoEntry: false }) }))
    .filter(({ stats }) => stats?.isDirectory());
  const state = folders.map(({ path, stats }) => `${path} ${stats?.mtimeMs}`).join();
  if (state === scannedState) return false;
  scannedState = state;
  fileNames = new Set(folders.flatMap(({ path }) => readdirSync(path)));
  invalidate(["covers"]);
  return true;
}

export const localCovers = () => [...fileNames].map((name) => `/images/${name}`);

/** The pictures to try for a game, in order. */
export function coversOf(slug: string, coverUrl: string) {
  const local = `/images/${slug}.webp`;
  return fileNames.has(`${slug}.webp`) && local !== coverUrl ? [local, coverUrl] : [coverUrl];
}

/** The file behind an address under /uploads/ or /images/, if there is one. */
export function fileOfOwnPicture(address: string) {
  const [, area, ...names] = unescape(address.replace(/[?#].*/, "")).split("/");
  if (names.some((name) => name.startsWith("."))) return undefined;
  const folders = area === "uploads" ? [settings.UPLOADS_DIR] : imageFolders();
  return folders.map((folder) => join(folder, ...names)).find((path) => existsSync(path));
}
