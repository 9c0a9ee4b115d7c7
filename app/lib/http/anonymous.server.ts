// Limits on the request bodies of all the clients that aren't signed in, taken together.
import { LRUCache } from "lru-cache";
import { KB, MB } from "../constants";
import { Limiter } from "../runtime/limiter.server";

export const MAX_ANONYMOUS_BYTES = 256 * KB;
/** A login, and any other form that isn't very long, needs no more than this, so it never depends on the others. */
const OWN_BYTES = 32 * KB;
const SHARED_BYTES_A_MINUTE = 4 * MB;
/** A chunk takes this much memory, however few bytes it brings. */
const CHUNK_OVERHEAD_BYTES = 256;

const sharedBytes = new Limiter({ periodMs: 60_000, maxKeys: 1 });

/** The bodies that are being read. A real one arrives in a moment, so the oldest, which the 101st stops, has stalled. */
const reading = new LRUCache<() => void, true>({
  max: 100,
  dispose: (_, stop, reason) => reason === "evict" && stop(),
});

/** Lets an anonymous request's body in. `stop` is called when it has had its share, or has to make way. */
export function admitAnonymous(stop: () => void) {
  let size = 0;
  reading.set(stop, true);
  return {
    count(chunk: Uint8Array) {
      const bytes = chunk.length + CHUNK_OVERHEAD_BYTES;
      size += bytes;
      if (size > OWN_BYTES && !sharedBytes.take("everyone", SHARED_BYTES_A_MINUTE, bytes)) stop();
    },
    leave: () => reading.delete(stop),
  };
}
