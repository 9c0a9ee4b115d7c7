import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { MB } from "~/lib/constants";
import { applySettings } from "~/lib/runtime/settings.server";
import { put, scratchFolders } from "../../../e2e/support/folders.js";
import { makeRoomForBackup, measureBackup, megabytesToFree } from "./room.server";

// Mounting a small disk takes privileges, so the folder stands in for one of 20 MB. e2e/try/full-disk.js has a real one.
vi.mock("node:fs/promises", async (original) => ({
  ...(await original()),
  async statfs() {
    const sizes = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)));
    const used = sizes.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
    return { bsize: 1, blocks: 20 * MB, bavail: 20 * MB - used };
  },
}));

const scratch = scratchFolders();
let folder;
const take = (name, megabytes) => put(folder, name, Buffer.alloc(megabytes * MB));
const kept = () => readdirSync(join(folder, "backups")).map((name) => name.slice(-12, -7));

// The site keeps 2 MB, and a backup needs 4.
beforeEach(() => {
  vi.useFakeTimers({ now: Date.parse("2027-03-05T10:00:00Z"), toFake: ["Date"] });
  folder = scratch();
  applySettings({ DATABASE_PATH: join(folder, "makara.sqlite"), UPLOADS_DIR: join(folder, "uploads") });
  take("makara.sqlite", 1);
  take("uploads/a.webp", 1);
  for (const day of ["02", "03", "04", "15"]) take(`backups/daily-2027-03-${day}.tar.gz`, 1);
});
afterEach(() => vi.useRealTimers());

test.each([
  [8, ["03-02", "03-03", "03-04", "03-15"]],
  [9, ["03-02", "03-03", "03-04"]],
  [10, ["03-03", "03-04"]],
  [11, ["03-04"]],
])("with %d MB of other files, it keeps %j", async (megabytes, days) => {
  take("other", megabytes);
  await makeRoomForBackup();
  expect(kept()).toEqual(days);
});

test("when only the last backup could make room, none goes, and the message says how much is lacking", async () => {
  take("other", 12);
  await expect(makeRoomForBackup()).rejects.toThrow("En az 1 MB yer açın");
  expect(kept()).toHaveLength(4);
});

test("the warning comes while there is still room for a backup", async () => {
  await measureBackup();
  take("other", 4);
  expect(await megabytesToFree()).toBe(0);
  take("other", 7);
  expect(await megabytesToFree()).toBe(3);
});
