import { mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { COMMAND } from "~/features/history/history";
import { sweepUploads } from "~/features/uploads/sweep.server";
import { invalidateAll } from "~/lib/runtime/cache.server";
import { applySettings } from "~/lib/runtime/settings.server";
import { scratchFolders } from "../../../e2e/support/folders.js";
import { DEFAULT_SITE } from "./site";
import { changeSite, getSite } from "./site.server";

let sqlite;

const uploads = join(scratchFolders()(), "uploads");

beforeEach(async () => {
  applySettings({ UPLOADS_DIR: uploads });
  sqlite = openDatabase(":memory:");
  await migrate();
  invalidateAll();
});

test("a stored setting of the wrong type reads as its default, and the others stay", async () => {
  sqlite.exec(`insert into site_settings values ('name', '"Nar"'), ('homeSplash', 'false'), ('contactText', 'null'),
    ('checksLinks', '"çok"'), ('wideWindows', '"other"'), ('logoUrl', '{'), ('unknown', '1')`);
  expect(await getSite()).toEqual({ ...DEFAULT_SITE, name: "Nar", homeSplash: false });
});

test("the pictures that the settings name are in use", async () => {
  const [logo, icon, inArticle, unused] = ["a", "b", "c", "d"].map((digit) => `${digit.repeat(16)}.webp`);
  mkdirSync(uploads);
  for (const name of [logo, icon, inArticle, unused]) {
    writeFileSync(join(uploads, name), "");
    utimesSync(join(uploads, name), 0, 0);
  }
  await changeSite(COMMAND, () => ({
    logoUrl: `/uploads/${logo}`,
    iconUrl: `/uploads/${icon}`,
    homeArticle: `![](/uploads/${inArticle})`,
  }));
  await sweepUploads(0);
  expect(readdirSync(uploads)).toEqual([logo, icon, inArticle]);
});
