// Limits on the request bodies of all the clients that aren't signed in, taken together.
import { LRUCache } from "lru-cache";
import { KB, MB } from "../constants";
import { Limiter } from "../runtime/limiter.server";

export const MAX_ANONYMOUS_BYTES = 256 * KB;
/** A login or another short form fits in this much, which doesn't count against the shared limit. */
const OWN_BYTES = 32 * KB;
const SHARED_BYTES_A_MINUTE = 4 * MB;
/** A chunk takes this much memory, however few bytes it brings. */
const CHUNK_OVERHEAD_BYTES = 256;

const sharedBytes = new Limiter({ periodMs: 60_000, maxKeys: 1 });

/** The bodies being read. A real one arrives in a moment, so the 101st stops the oldest, which has stalled. */
const reading = new LRUCache<() => void, true>({
  max: 100,
  dispose: (_, stop, reason) => reason === "evict" && stop(),
});

/** Tracks an anonymous request's body. `stop` is called when it passes the shared limit, or is evicted. */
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
