import { expect, test, vi } from "vitest";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { cached } from "~/lib/runtime/cache.server";
import { getVisibleGames } from "./visible-games.server";

test("what is built from the visible games is built once, but again after a failure", async () => {
  openDatabase(":memory:");
  await migrate();
  const build = vi.fn().mockRejectedValueOnce(new Error("locked")).mockResolvedValue("built");
  const get = cached(getVisibleGames, build);
  await expect(get()).rejects.toThrow("locked");
  expect([await get(), await get()]).toEqual(["built", "built"]);
  expect(build).toHaveBeenCalledTimes(2);
});
