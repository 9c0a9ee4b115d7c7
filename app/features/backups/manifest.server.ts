// What an archive holds, and what it says about itself.
import * as z from "zod";
import { MB } from "~/lib/constants";
import type { Contents } from "./backup";

/** Goes up only if an older release could no longer read the archive. */
export const FORMAT = 1;

// The names inside an archive. The manifest is its first entry.
export const MANIFEST_NAME = "manifest.json";
export const DATABASE_NAME = "makara.sqlite";
export const UPLOADS_NAME = "uploads";

/** Room for half a million pictures. */
const MAX_MANIFEST_BYTES = 64 * MB;

const manifestSchema = z.object({
  format: z.number(),
  /** The archive has everything that was stored before this instant. */
  createdAt: z.iso.datetime(),
  counts: z.object({ games: z.number(), pages: z.number(), ads: z.number() }).optional(),
  /** The checksum of every other file, by its path. */
  sha256: z.record(z.string(), z.string()),
});

/** Undefined if the text is no manifest. */
export function parseManifest(text: string) {
  try {
    return manifestSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Reads an archive only as far as its first entry. Undefined if that is no manifest. */
export async function readContents(archive: AsyncIterable<Buffer>): Promise<Contents | undefined> {
  const { Parser } = await import("tar");
  const chunks: Buffer[] = [];
  let isDone = false;
  const done = () => (isDone = true);
  const parser = new Parser({
    strict: true,
    filter: (path, { size }) => (!isDone && path === MANIFEST_NAME && size <= MAX_MANIFEST_BYTES) || !done(),
    onReadEntry: (entry) => entry.on("data", (chunk) => chunks.push(chunk)).on("end", done),
  }).on("error", done);
  for await (const chunk of archive) {
    parser.write(chunk);
    if (isDone) break;
  }
  const manifest = parseManifest(String(Buffer.concat(chunks)));
  return manifest && { at: Date.parse(manifest.createdAt), counts: manifest.counts };
}
