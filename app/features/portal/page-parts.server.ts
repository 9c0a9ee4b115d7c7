// The part of a page that is the same for every visitor, such as its rendered article, is made once for each change.
import { LRUCache } from "lru-cache";
import { deserialize, serialize } from "node:v8";
import { MB } from "~/lib/constants";
import { cached } from "~/lib/runtime/cache.server";

/** What a part's objects take besides their texts. */
const PART_OVERHEAD_BYTES = 4000;

/** An article may show or link to any game, category or page, so a change to one ends every part. */
const getParts = cached(
  ["games", "visibleGames", "categories", "pages", "covers", "site", "responses"],
  () => new LRUCache<string, object>({ maxSize: 4 * MB }),
);

/** What `load` gave for this key since the last change. Callers share it, and mustn't alter it. */
export async function keptPart<Part extends object>(key: string, load: () => Promise<Part>) {
  // Taken before loading, so that a part that a change overtakes goes into the table that the change has ended.
  const parts = await getParts();
  const found = parts.get(key);
  if (found) return found as Part;
  // A copy has a known size. A piece of a text would keep the whole text alive.
  const bytes = serialize(await load());
  const part = deserialize(bytes) as Part;
  parts.set(key, part, { size: bytes.length + key.length + PART_OVERHEAD_BYTES });
  return part;
}
