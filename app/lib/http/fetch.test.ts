import { once } from "node:events";
import { createServer } from "node:http";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { applySettings } from "../runtime/settings.server";
import { FetchError, fetchRemote } from "./fetch.server";

beforeEach(() => applySettings({ ALLOW_PRIVATE_ADDRESSES: "1" }));

/** A host that begins its answer with `text`, and never ends it. */
async function startHost(status, text, headers = {}) {
  const server = createServer((_, res) => res.writeHead(status, headers).write(text)).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close());
  const asked = once(server, "request");
  const hungUp = asked.then(([, res]) => once(res, "close"));
  return { address: `http://127.0.0.1:${server.address().port}/`, server, asked, hungUp };
}

test.each([
  ["a long body is cut at the limit", 200, 4, "0123"],
  ["no body is waited for when none is wanted", 200, 0, ""],
  ["an error page's body isn't waited for", 404, 100, ""],
])("%s, and the connection is closed", async (_, status, maxBytes, text) => {
  const { address, hungUp } = await startHost(status, "0123456789");
  const fetched = await fetchRemote(address, { maxBytes });
  expect([fetched.status, String(fetched.body)]).toEqual([status, text]);
  await hungUp;
});

test.each(["its time limit", "its signal"])("a body that stalls is given up at %s", async (cause) => {
  const { address, asked, hungUp } = await startHost(200, "0123");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const caller = new AbortController();
  const failure = fetchRemote(address, { timeLimitMs: 500, signal: caller.signal }).catch((error) => error);
  await asked;
  if (cause === "its signal") caller.abort();
  else vi.advanceTimersByTime(500);
  expect(await failure).toBeInstanceOf(FetchError);
  expect(await failure).toMatchObject({ code: undefined, isPrivateAddress: false });
  await hungUp;
});

test("a connection that fails gives the system's code", async () => {
  const { address, server } = await startHost(200, "");
  server.on("connection", (socket) => socket.resetAndDestroy());
  await expect(fetchRemote(address)).rejects.toMatchObject({ code: "ECONNRESET", isPrivateAddress: false });
});

test.each(["127.0.0.1", "localhost", "127.1", "2130706433", "0x7f.0.0.1", "[::ffff:127.0.0.1]"])(
  "by default, no connection is made to %s",
  async (name) => {
    const { server } = await startHost(200, "");
    const connected = vi.fn();
    server.on("connection", connected);
    applySettings({});
    for (const protocol of ["http", "https"]) {
      const fetching = fetchRemote(`${protocol}://${name}:${server.address().port}/`, { maxBytes: 0 });
      await expect(fetching).rejects.toMatchObject({ isPrivateAddress: true });
    }
    expect(connected).not.toHaveBeenCalled();
  },
);

test("a redirect is judged like the first address", async () => {
  const inner = await startHost(200, "0123");
  const connected = vi.fn();
  inner.server.on("connection", connected);
  const outer = await startHost(302, "0123", { location: inner.address });
  // The first host stands in for a public one, so only it is let through.
  outer.server.on("connection", () => applySettings({}));
  await expect(fetchRemote(outer.address, { maxBytes: 0 })).rejects.toMatchObject({ isPrivateAddress: true });
  await outer.asked;
  expect(connected).not.toHaveBeenCalled();
});
