// Finds free ports, for a program that can't choose one itself.
import { once } from "node:events";
import { createServer } from "node:net";

/** All are held at once, so that they differ. */
export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

export const freePort = async () => (await freePorts(1))[0];
