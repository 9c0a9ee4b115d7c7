// The tests of the built server hash cheaply, so this one holds the real cost.
import { scryptSync } from "node:crypto";
import { expect, test } from "vitest";
import { hashPassword, isPassword } from "./passwords.server";

test("a password is stored with scrypt at OWASP's minimum cost, and only that password matches", async () => {
  const stored = await hashPassword("doğru-at");
  const salt = stored.split("$")[4] ?? "";
  const key = scryptSync("doğru-at", salt, 32, { N: 32768, r: 8, p: 3, maxmem: 2 ** 26 });
  expect(salt).toMatch(/^[0-9a-f]{32}$/);
  expect(stored).toBe(`scrypt$32768$8$3$${salt}$${key.toString("hex")}`);
  expect(await isPassword("doğru-at", stored)).toBe(true);
  expect(await isPassword("dogru-at", stored)).toBe(false);
});
