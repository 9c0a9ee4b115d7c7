// What a client that asks, and then doesn't read, may make the server hold.
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { MB } from "~/lib/constants";

const MAX_UNSENT_BYTES = 16 * MB;
const MAX_PIPELINED = 8;

/** The oldest first. Many clients can wait for the same cached bytes, which count once. */
const unsent = new Map<Buffer, Set<ServerResponse>>();
let unsentBytes = 0;

function forget(body: Buffer) {
  if (unsent.delete(body)) unsentBytes -= body.length;
}

/** After `res.end(body)`. When too much is waiting to be read, those who have waited longest are dropped. */
export function watchUntilSent(res: ServerResponse, body: Buffer) {
  if (res.writableLength === 0 || res.req.socket.destroyed) return;
  if (!unsent.has(body)) {
    for (const [older, waiting] of unsent) {
      if (unsentBytes <= MAX_UNSENT_BYTES || unsent.size === 1) break;
      forget(older);
      for (const { req } of waiting) req.socket.destroy();
    }
    unsentBytes += body.length;
  }
  const waiting = (unsent.get(body) ?? new Set()).add(res);
  unsent.set(body, waiting);
  res.once("close", () => {
    waiting.delete(res);
    if (waiting.size === 0) forget(body);
  });
}

const pipelined = new WeakMap<Socket, number>();

/** Node takes any number of requests ahead of their answers. No browser or proxy sends them so. */
export function dropIfTooFarAhead({ socket }: IncomingMessage, res: ServerResponse) {
  // An answer has no socket until the one before it has been sent.
  const ahead = res.socket ? 0 : (pipelined.get(socket) ?? 0) + 1;
  pipelined.set(socket, ahead);
  if (ahead <= MAX_PIPELINED) return false;
  // Node would still parse the rest of what it has read, and keep megabytes of answers for as long as the first
  // request waits its turn. It has no documented way to stop that; try:memory shows whether this one holds.
  const { parser } = socket as { parser?: { onIncoming(): number } };
  if (parser) parser.onIncoming = () => 0;
  socket.destroy();
  return true;
}
