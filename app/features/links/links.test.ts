import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { fetchRemote } from "~/lib/http/fetch.server";
import { mayFrame } from "./framing";

test.each([
  [undefined, undefined, true],
  ["deny", undefined, false],
  ["SAMEORIGIN", "default-src 'none'", false],
  ["ALLOW-FROM https://b.example", undefined, true],
  ["DENY", "frame-ancestors *", true],
  [undefined, "img-src *; frame-ancestors 'none'", false],
  [undefined, "frame-ancestors", false],
  [undefined, "frame-ancestors 'self' https:", true],
  [undefined, "frame-ancestors 'self' *.example.com", true],
  [undefined, "frame-ancestors http://www.example.com", true],
  [undefined, "frame-ancestors https://www.example.com:8443 example.com", false],
  [undefined, "frame-ancestors *, frame-ancestors 'self'", false],
])("X-Frame-Options %s with the policy %s allows our frame: %s", (options, policy, isAllowed) => {
  const headers = { "x-frame-options": options, "content-security-policy": policy };
  expect(mayFrame(headers, new URL("https://www.example.com"), new URL("https://games.example"))).toBe(
    isAllowed,
  );
});

test("a redirect is judged like the first address", async () => {
  const asked = [];
  async function listen(host, location) {
    const server = createServer((_, res) => {
      asked.push(host);
      res.writeHead(location ? 302 : 200, { ...(location && { location }) }).end();
    }).listen(0, host);
    await once(server, "listening");
    onTestFinished(() => server.close());
    return `http://${host}:${server.address().port}/`;
  }
  // The first stands in for a public host.
  const first = await listen("127.0.0.1", await listen("127.0.0.2"));
  const failure = await fetchRemote(first, { guard: { allowIPAddressList: ["127.0.0.1"] } }).catch(
    (error) => error,
  );
  expect([failure.isPrivateAddress, asked]).toEqual([true, ["127.0.0.1"]]);
});
