import { beforeEach, expect, test } from "vitest";
import * as z from "zod";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { write } from "~db/write";
import { serverState } from "./state.server";

let sqlite;

const cursor = serverState("cursor", z.object({ at: z.number() }));

beforeEach(async () => {
  sqlite = openDatabase(":memory:");
  await migrate();
});

test("a value is kept until it is cleared, and is rolled back with its transaction", async () => {
  await cursor.set({ at: 1 });
  const failing = write(async (writer) => {
    await cursor.set({ at: 2 }, writer);
    throw new Error("stopped");
  });
  await expect(failing).rejects.toThrow("stopped");
  expect(await cursor.get()).toEqual({ at: 1 });
  await cursor.clear();
  expect(await cursor.get()).toBeUndefined();
});

test.each(['{"at":"dün"}', "null", "{"])("the stored text %s reads as no value", async (text) => {
  sqlite.prepare("insert into server_state values ('cursor', ?)").run(text);
  expect(await cursor.get()).toBeUndefined();
});
