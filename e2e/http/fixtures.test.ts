// Data that a released Makara wrote. Every later release has to open it, so the fixtures never change.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { DATABASE, rowsIn, scratchFolders } from "../support/folders.js";
import { runMakara, startMakara } from "../support/makara.js";

const FIXTURES = join(import.meta.dirname, "../fixtures");
/** When they were made, so that their campaigns are running. */
const THEN = "2026-03-10T12:00:00Z";
const COUNT_TABLES = ["ad_days", "game_days", "site_days", "left_out_days", "deleted_games"];
const scratch = scratchFolders();

describe.each(readdirSync(FIXTURES))("%s", (name) => {
  const fixture = join(FIXTURES, name);

  // Opening the fixture itself would leave SQLite's side files in the checkout.
  function copyOfSite() {
    const folder = scratch();
    cpSync(join(fixture, "site"), folder, { recursive: true });
    return folder;
  }

  async function expectWhole(folder) {
    const makara = await startMakara({ folder, now: THEN });
    onTestFinished(() => makara.stop());
    for (const [path, data] of Object.entries(
      JSON.parse(readFileSync(join(fixture, "answers.json"), "utf8")),
    ))
      expect((await makara.admin("GET", path)).body.data).toMatchObject(data);

    const original = join(copyOfSite(), DATABASE);
    for (const query of COUNT_TABLES.map((table) => `select * from ${table}`)) {
      expect(makara.sql(query)).not.toEqual([]);
      expect(makara.sql(query)).toMatchObject(rowsIn(original, query));
    }

    const [{ image_url, share_token }] = rowsIn(original, "select * from ads where share_token is not null");
    expect((await makara.call("GET", `/rapor/${share_token}`)).text).toContain("Kahve");
    expect((await makara.call("GET", "/")).text).toContain("Eski Makara");
    for (const path of [image_url, "/images/seker-cilginligi.webp"]) {
      const stored = readFileSync(join(fixture, "site/uploads", path.replace("/uploads", "")));
      expect(Buffer.from(await (await fetch(makara.url + path)).arrayBuffer())).toEqual(stored);
    }
  }

  test("its database opens whole", () => expectWhole(copyOfSite()));

  test("its backup restores whole", async () => {
    const folder = scratch();
    expect((await runMakara(["restore", join(fixture, "backup.tar.gz")], { folder })).stderr).toBe("");
    await expectWhole(folder);
  });
});
