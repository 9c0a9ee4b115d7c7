import { expect, test } from "vitest";
import { invalidate } from "~/lib/runtime/cache.server";
import { keptPart } from "./page-parts.server";

const textOf = async (key, text) => (await keptPart(key, async () => ({ text }))).text;

test("a part is kept until a change, also one that comes while it is being made", async () => {
  expect([await textOf("a", "first"), await textOf("a", "second")]).toEqual(["first", "first"]);
  invalidate(["ads"]);
  expect(await textOf("a", "third")).toBe("first");

  await keptPart("b", async () => {
    invalidate(["games"]);
    return { text: "overtaken" };
  });
  expect([await textOf("a", "new"), await textOf("b", "new")]).toEqual(["new", "new"]);
});

test("the least recently used parts give way to long ones", async () => {
  await textOf("unused", "first");
  await textOf("used", "first");
  for (let count = 0; count < 40; count++) {
    await textOf(`long ${count}`, "ş".repeat(60_000));
    expect(await textOf("used", "second")).toBe("first");
  }
  expect(await textOf("unused", "second")).toBe("second");
});
