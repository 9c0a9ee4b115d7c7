import { expect, test } from "vitest";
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
