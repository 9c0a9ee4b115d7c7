// What all clients that aren't signed in may have the server read, together.
import { LRUCache } from "lru-cache";
import { KB, MB } from "../constants";
import { isWithinLast } from "../input/days";

export const MAX_ANONYMOUS_BYTES = 256 * KB;
/** A login, and any other form that isn't very long, needs no more than this, so it never depends on the others. */
const OWN_BYTES = 32 * KB;
const SHARED_BYTES_A_MINUTE = 4 * MB;
/** A chunk takes this much memory, however few bytes it brings. */
const CHUNK_OVERHEAD_BYTES = 256;

let minute = { startedAt: 0, bytes: 0 };

function takeShared(bytes: number) {
  if (!isWithinLast(60_000, minute.startedAt)) minute = { startedAt: Date.now(), bytes: 0 };
  return (minute.bytes += bytes) <= SHARED_BYTES_A_MINUTE;
}

/** A real body comes in a moment, so the one that makes way for the 101st is one that has stalled. */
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
      if ((size += bytes) > OWN_BYTES && !takeShared(bytes)) stop();
    },
    leave: () => reading.delete(stop),
  };
}
