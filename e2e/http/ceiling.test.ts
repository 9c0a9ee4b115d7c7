// An address's daily ceiling, which follows the site's traffic.
import { cpSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { at, start } from "../support/campaigns.js";
import { scratchFolders } from "../support/folders.js";
import { startMakara } from "../support/makara.js";
import { openDashboard, wordsOf } from "../support/panel.js";

const scratch = scratchFolders();

const days = (count, views, visitors = views / 4) => Array(count).fill({ views, visitors });

/** `past` begins with 10 April. The site is then taken to the next day. */
async function startAfter(past, COUNT_LIMIT = "") {
  const { makara } = await start({ COUNT_LIMIT });
  const ad = await makara.addAd();
  for (const [ago, { views, visitors }] of past.entries())
    makara.sql(
      `insert into site_hours (day, hour, visitors, plays, impressions, clicks, inventory)
      values (date('2027-04-10', ?), '12', ?, 0, 0, 0, ?)`,
      `-${ago} days`,
      visitors,
      views,
    );
  await makara.setClock(at("2027-04-11", "12:00"));
  return {
    makara,
    /** Sends impressions from one address, and returns how many the ad then has. */
    async see(count, browserOf = (number) => `node ${number}`) {
      const send = (_, number) =>
        makara.call("POST", `/tally?ad=${ad._id}&slot=home`, undefined, { "User-Agent": browserOf(number) });
      await Promise.all(Array.from({ length: count }, send));
      return makara.sql("select impressions from ads")[0].impressions;
    },
    rules: async () => wordsOf((await makara.call("GET", "/sayim-kurallari")).text),
  };
}

test.each([
  ["a small site keeps 300", days(14, 2000), 300],
  ["a large one gets 2% of its day", days(14, 17_000), 340],
  ["a week's flood changes nothing", [...days(7, 1_000_000), ...days(7, 16_000)], 320],
  ["nor does a flood on a new site", days(3, 1_000_000), 300],
  ["nor does an outage", [...days(5, 40), ...days(9, 16_000)], 320],
  ["one address can't raise it with many ads", days(14, 1_000_000, 300), 300],
])("%s", async (_, past, ceiling) => {
  const { see } = await startAfter(past);
  expect(await see(350)).toBe(ceiling);
});

test("a visitor's minute doesn't grow, and the rules don't give the traffic away", async () => {
  const { see, rules } = await startAfter(days(14, 61_700));
  expect(await see(40, () => "node")).toBe(30);
  expect(await rules()).toMatch(/dakikada 30 .*300 gösterimin.* 30 tıklamanın.*yüzde 2 /);
  expect(await rules()).not.toContain("1.234");
});

test("COUNT_LIMIT fixes the ceiling, and 0 lifts it", async () => {
  const fixed = await startAfter(days(14, 100_000), "4");
  expect(await fixed.see(50)).toBe(40);
  expect(await fixed.rules()).toMatch(/40 gösterimin.*18\+.*YEDAM.*115/s);
  expect(await fixed.rules()).not.toContain("kendiliğinden yükselir");
  const open = await startAfter([], "0");
  expect(await open.see(310)).toBe(310);
  expect(await open.rules()).not.toContain("fazlasını");
});

test("an upgrade deletes the old setting, and history still names it", async () => {
  const folder = scratch();
  cpSync(join(import.meta.dirname, "../fixtures/format-3/site"), folder, { recursive: true });
  const database = new Sqlite(join(folder, "db/makara.sqlite"));
  database.exec("replace into site_settings values ('dailyCeiling', '1000')");
  database.close();
  const makara = await startMakara({ folder });
  onTestFinished(() => makara.stop());
  expect(makara.sql("select * from site_settings where name = 'dailyCeiling'")).toEqual([]);

  const { makara: site } = await start();
  const panel = await openDashboard(site);
  await panel.save("/admin/settings", { name: "Nar" });
  const fields = JSON.stringify([{ name: "dailyCeiling", from: 300, to: 1000 }]);
  site.sql("update history_items set fields = ? where kind = 'site'", fields);
  expect((await panel.get("/admin/history")).words).toMatch(/günde sayılan en çok gösterim +300 +→ +1\.000/);
});
