import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { getIcon } from "~/features/portal/drawings.server";
import { DEFAULT_ICONS } from "~/features/settings/brand.server";
import { endpoint } from "~/lib/http/api.server";
import { PACKAGE_ROOT } from "~/lib/runtime/disk.server";

const SIZE = 192;
const HEADERS = { "Content-Type": "image/png", "Cache-Control": "public, max-age=86400" };
const DEFAULT_FILE = join(PACKAGE_ROOT, import.meta.env.DEV ? "public" : "build/client", DEFAULT_ICONS[SIZE]);

/** Crawlers ask for this address without reading a page. They all take a PNG. */
export const loader = endpoint({
  GET: async () =>
    new Response((await getIcon(SIZE)) ?? new Uint8Array(await readFile(DEFAULT_FILE)), { headers: HEADERS }),
});
export const action = loader;
