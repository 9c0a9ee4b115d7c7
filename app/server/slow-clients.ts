// Limits the memory that is held for clients that send a request and then don't read the response.
import type { ServerResponse } from "node:http";
import { MB } from "~/lib/constants";

const MAX_UNSENT_BYTES = 16 * MB;

/** The oldest first. Many clients can wait for the same cached bytes, which count once. */
const unsent = new Map<Buffer, Set<ServerResponse>>();
let unsentBytes = 0;

function stopWatching(body: Buffer) {
  if (unsent.delete(body)) unsentBytes -= body.length;
}

/** After `res.end(body)`. When too much is waiting to be read, those who have waited longest are dropped. */
export function watchUntilSent(res: ServerResponse, body: Buffer) {
  if (res.writableLength === 0 || res.req.socket.destroyed) return;
  if (!unsent.has(body)) {
    for (const [older, waiting] of unsent) {
      if (unsentBytes <= MAX_UNSENT_BYTES || unsent.size === 1) break;
      stopWatching(older);
      for (const { req } of waiting) req.socket.destroy();
    }
    unsentBytes += body.length;
  }
  const waiting = (unsent.get(body) ?? new Set()).add(res);
  unsent.set(body, waiting);
  res.once("close", () => {
    waiting.delete(res);
    if (waiting.size === 0) stopWatching(body);
  });
}
