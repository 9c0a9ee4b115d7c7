import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { unescape } from "node:querystring";
import { kept } from "~db/store";
import { picturesFolder } from "~/features/uploads/folder.server";
import { PACKAGE_ROOT } from "~/lib/runtime/disk.server";
import { invalidate } from "~/lib/runtime/cache.server";

/** Where /images/ is served from. The first folder wins. */
export const imageFolders = () => [join(picturesFolder(), "images"), join(PACKAGE_ROOT, "public/images")];

const scanned = kept(() => ({ state: "", fileNames: new Set<string>() }));

/** Reads the folders again if files were added or removed, and returns whether any were. */
export function rescanLocalCovers() {
  const folders = imageFolders()
    .map((path) => ({ path, stats: statSync(path, { throwIfNoEntry: false }) }))
    .filter(({ stats }) => stats?.isDirectory());
  const state = folders.map(({ path, stats }) => `${path} ${stats?.mtimeMs}`).join();
  if (state === scanned().state) return false;
  scanned().state = state;
  scanned().fileNames = new Set(folders.flatMap(({ path }) => readdirSync(path)));
  invalidate(["covers"]);
  return true;
}

export const localCovers = () => [...scanned().fileNames].map((name) => `/images/${name}`);

/** The pictures to try for a game, in order. */
export function coversOf(slug: string, coverUrl: string) {
  const local = `/images/${slug}.webp`;
  return scanned().fileNames.has(`${slug}.webp`) && local !== coverUrl ? [local, coverUrl] : [coverUrl];
}

/** The file behind an address under /uploads/ or /images/, if there is one. */
export function fileOfOwnPicture(address: string) {
  const [, area, ...names] = unescape(address.replace(/[?#].*/, "")).split("/");
  if (names.some((name) => name.startsWith("."))) return undefined;
  const folders = area === "uploads" ? [picturesFolder()] : imageFolders();
  return folders.map((folder) => join(folder, ...names)).find((path) => existsSync(path));
}
