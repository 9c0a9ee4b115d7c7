import { z } from "zod";

/** Goes up only if an older release could no longer read the archive. */
export const FORMAT = 1;

// The names inside an archive.
export const MANIFEST_NAME = "manifest.json";
export const DATABASE_NAME = "makara.sqlite";
export const UPLOADS_NAME = "uploads";

export const manifestSchema = z.object({
  format: z.number(),
  createdAt: z.string(),
  /** Of every other file, by its path. */
  sha256: z.record(z.string(), z.string()),
});
export type Manifest = z.infer<typeof manifestSchema>;
