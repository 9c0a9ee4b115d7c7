// Workaround: Node takes any number of requests ahead of their answers, and parses all that it has read even after
// the socket is destroyed. It has no documented way to stop that, so this overwrites its parser's callback.
// Under such a flood the server then takes 150 MB instead of 440. Remove it when Node can limit pipelining.
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { reportError } from "~/lib/runtime/faults.server";

/** No browser or proxy sends requests ahead at all. */
const MAX_PIPELINED = 8;

const pipelined = new WeakMap<Socket, number>();

export function dropIfTooFarAhead({ socket }: IncomingMessage, res: ServerResponse) {
  // An answer has no socket until the one before it has been sent.
  const ahead = res.socket ? 0 : (pipelined.get(socket) ?? 0) + 1;
  pipelined.set(socket, ahead);
  if (ahead <= MAX_PIPELINED) return false;
  const { parser } = socket as { parser?: { onIncoming?: () => number } };
  if (parser?.onIncoming && ahead === MAX_PIPELINED + 1) parser.onIncoming = () => 0;
  else reportError(new Error("Node's parser goes on taking requests from a client that was dropped"));
  socket.destroy();
  return true;
}
