import { readdir, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { db } from "~db/connection";
import { DAY_MS } from "~/lib/days";
import { settings } from "~/lib/settings.server";
import { STORED_NAME } from "./pictures.server";

async function namesInUse() {
  const rows = await db
    .selectFrom("ads")
    .select("image_url as text")
    .where("deleted_at", "is", null)
    .unionAll(db.selectFrom("games").select("cover_url as text").where("cover_url", "like", "%/uploads/%"))
    .unionAll(db.selectFrom("site_settings").select("value as text"))
    .unionAll(db.selectFrom("drafts").select("value as text"))
    .execute();
  return new Set(rows.flatMap(({ text }) => text.match(/(?<=\/uploads\/)[\w.]+/g) ?? []));
}

/**
 * Deletes the uploads that nothing has used for a day. Each sweep touches the files in use, so a file's
 * time says when it was last seen in use, give or take the time between two sweeps.
 */
export async function sweepUploads(sweepEveryMs: number) {
  const inUse = await namesInUse();
  const now = new Date();
  for (const name of await readdir(settings.UPLOADS_DIR)) {
    if (!STORED_NAME.test(name)) continue;
    const path = join(settings.UPLOADS_DIR, name);
    if (inUse.has(name)) await utimes(path, now, now);
    else {
      // An upload that was being written has another name by now.
      const stats = await stat(path).catch(() => undefined);
      if (stats && now.getTime() - stats.mtimeMs > DAY_MS + sweepEveryMs) await rm(path);
    }
  }
}
