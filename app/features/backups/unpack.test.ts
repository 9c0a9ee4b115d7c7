import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { migrate } from "~db/migrate";
import { closeDatabase, openDatabase } from "~db/store";
import { MB } from "~/lib/constants";
import { sum } from "~/lib/sum";
import { put, scratchFolders } from "../../../e2e/support/folders.js";
import { writeArchive } from "./archive.server";
import { unpackBackup } from "./unpack.server";

const scratch = scratchFolders();

test("unpacking never takes more than its room, however well the archive is compressed, and says what is lacking", async () => {
  const site = scratch();
  const databasePath = join(site, "makara.sqlite");
  openDatabase(databasePath);
  await migrate();
  await closeDatabase();
  for (let number = 0; number < 10; number++) put(site, `uploads/${number}.webp`, Buffer.alloc(MB));
  const options = { databasePath, uploadsFolder: join(site, "uploads"), createdAt: new Date().toISOString() };
  const { path: file } = await writeArchive({ ...options, folder: scratch() });
  expect(statSync(file).size).toBeLessThan(MB / 10);

  async function unpackIn(forAll, forPictures = Infinity) {
    const folder = scratch();
    const room = { forAll: forAll * MB, forPictures: forPictures * MB, forBackups: 0 };
    const { refusal } = await unpackBackup({ file, folder, room, isOnlyChecked: true });
    const sizes = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)).size);
    expect(sum(sizes)).toBeLessThanOrEqual(room.forAll);
    return refusal?.turkish;
  }
  expect(await unpackIn(4)).toContain("En az 7 MB yer açın");
  expect(await unpackIn(11, 8)).toContain("En az 2 MB yer açın");
  expect(await unpackIn(11)).toBeUndefined();
});
