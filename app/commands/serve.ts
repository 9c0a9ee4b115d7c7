import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { ServerBuild } from "react-router";
import { closeDatabase, setUpEachStore, stopBlockingOnLocks } from "~db/store";
import { createFirstAdmin } from "~/features/admins/admins.server";
import { stopBackups } from "~/features/backups/backup.server";
import { loadTodaysSalt } from "~/features/counts/visitors.server";
import { addStarterGames } from "~/features/games/starters.server";
import { jobProgress, stopJob } from "~/features/jobs/runner.server";
import { KB } from "~/lib/constants";
import { CommandError } from "~/lib/http/errors";
import { reportError } from "~/lib/runtime/faults.server";
import { loadSettings, settings } from "~/lib/runtime/settings.server";
import { startChores, stopChores } from "~/server/chores";
import { createFront } from "~/server/front";
import { openStore } from "./store";
import { firstLoginText, welcomeText } from "./welcome";

// A 5 MB upload on a poor mobile link fits in the request's time.
const SLOW_CLIENT_LIMITS = {
  headersTimeout: 15_000,
  requestTimeout: 120_000,
  connectionsCheckingInterval: 2000,
  // What is read of a body while its request waits its turn. From Node 22 on, the default is four times this.
  highWaterMark: 16 * KB,
};
/** Drops a client that stops reading its response. */
const SILENCE_LIMIT_MS = 300_000;
/** Each connection can hold 16 kB of unfinished headers. */
const MAX_CONNECTIONS = 2000;
const SHUTDOWN_TIMEOUT_MS = 30_000;

interface ServeOptions {
  loadBuild(): Promise<ServerBuild>;
  devMiddleware?: (req: IncomingMessage, res: ServerResponse, next: () => void) => void;
}

async function listen(server: Server) {
  const { HOST, PORT } = settings;
  try {
    await once(server.listen(PORT, HOST), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE")
      throw new CommandError(`Port ${PORT} is taken. Stop what uses it, or set another PORT.`);
    throw new CommandError(`Can't listen on ${HOST}:${PORT} (${code}). Check HOST and PORT.`);
  }
  return (server.address() as AddressInfo).port;
}

/** Resolves when the open requests are answered. */
async function close(server: Server) {
  const closed = once(server.close(), "close");
  // A kept-alive connection would hold the server open after its last response.
  server.prependListener("request", (_req, res) => res.setHeader("Connection", "close"));
  setInterval(() => server.closeIdleConnections(), 50).unref();
  setTimeout(() => server.closeAllConnections(), SHUTDOWN_TIMEOUT_MS).unref();
  await closed;
}

export async function serve({ loadBuild, devMiddleware }: ServeOptions) {
  loadSettings();
  let { isNew } = await openStore({ alone: true });
  const firstLogin = await createFirstAdmin();
  if (firstLogin) console.log(`${firstLoginText(firstLogin)}\n`);

  const front = createFront(devMiddleware ? loadBuild : await loadBuild());
  const server = createServer(
    SLOW_CLIENT_LIMITS,
    devMiddleware ? (req, res) => devMiddleware(req, res, () => front(req, res)) : front,
  );
  server.setTimeout(SILENCE_LIMIT_MS);
  server.maxConnections = MAX_CONNECTIONS;
  const port = await listen(server);
  await setUpEachStore(async () => {
    stopBlockingOnLocks();
    await Promise.all([addStarterGames(), loadTodaysSalt()]).catch(reportError);
    startChores({ isNew });
    isNew = false;
  });
  // Ctrl+C under npm arrives twice, so the listeners stay.
  const stopRequested = new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve));
  console.log(welcomeText(port));

  await stopRequested;
  stopBackups();
  await Promise.all([close(server), stopJob({ atOnce: jobProgress()?.kind === "restore" }), stopChores()]);
  await closeDatabase();
  process.exit(0);
}
