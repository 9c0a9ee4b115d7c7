import type { Server } from "node:http";
import { createContext, type RouterContextProvider } from "react-router";

/** The server that the request has come to. */
export const serverContext = createContext<Server>();

let lifted: { timeout: number; holders: number } | undefined;

/** Lets requests take as long as they keep moving, until the work is done. Node has this limit only for a whole server. */
export async function withoutRequestTimeout<Result>(
  context: Readonly<RouterContextProvider>,
  work: () => Promise<Result>,
) {
  const server = context.get(serverContext);
  const lift = (lifted ??= { timeout: server.requestTimeout, holders: 0 });
  lift.holders++;
  server.requestTimeout = 0;
  try {
    return await work();
  } finally {
    if (--lift.holders === 0) {
      server.requestTimeout = lift.timeout;
      lifted = undefined;
    }
  }
}
