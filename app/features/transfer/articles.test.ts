import { buffer } from "node:stream/consumers";
import { readSheet } from "read-excel-file/node";
import { beforeEach, expect, test } from "vitest";
import { getGame } from "~/features/games/games.server";
import { createGame } from "~/features/games/store.server";
import { COMMAND } from "~/features/history/history";
import { CONTINUED } from "./columns";
import { exportGames } from "./export.server";
import { openEmptySite, plan, run } from "./test-imports.server";
import { writeWorkbook } from "./write-workbook.server";

const { clear } = await openEmptySite();
beforeEach(clear);

async function imported(file, id) {
  await run(file);
  return getGame(id, { withHidden: true });
}

const GAME = { title: "Nar", coverUrl: "/images/a.webp", iframeUrl: "https://games.example/a" };

test.each([" \n\n", "😀", "=1"])(
  "the longest article comes back whole from both exports, with %j at the cut",
  async (middle) => {
    const article = `<p>${"ş".repeat(31_996)}${middle}`.padEnd(60_000, "a");
    const fields = { article, isClosed: true, seoTitle: "=Başlık &amp;", seoDescription: "Açıklama" };
    await createGame(COMMAND, { ...GAME, ...fields });
    const [csv, workbook] = [await buffer(exportGames()), await buffer(await writeWorkbook())];
    expect(
      Math.max(...(await readSheet(workbook)).flat().map((cell) => String(cell).length)),
    ).toBeLessThanOrEqual(32_767);
    for (const file of [csv, workbook]) {
      clear();
      expect(await imported(file, "nar")).toMatchObject(fields);
    }
  },
);

test("an article whose second cell is gone is refused", async () => {
  const { rows } = await plan(`Oyun Adı\tYazı\nWolf Gold\tBaşı${CONTINUED.from}`);
  expect(rows.bad[0].detail).toContain("Yazının devamı eksik");
});

test("an update with an article that Excel has cut is refused", async () => {
  const article = "a".repeat(40_000);
  await createGame(COMMAND, { ...GAME, article });
  const file = Buffer.from(`Kimlik;Oyun Adı;Yazı\nnar;Nar;${article.slice(0, 32_767)}`);
  const { rows } = await plan(file, { update: true });
  expect(rows.bad[0].detail).toContain("yazıyı kesmiş");
});

test("another program's HTML becomes Markdown", async () => {
  const { article, seoTitle } = await imported(
    "Oyun Adı;Yazı;Meta Title\nWolf Gold;<h2>Kurt</h2><p>Bir <b>söz</b></p>;Kurt",
    "wolf-gold",
  );
  expect([article, seoTitle]).toEqual(["## Kurt\n\nBir **söz**", "Kurt"]);
});

test.each([
  ["Bir <b>söz</b>.\n\nİki\nÜç", "Bir **söz**.\n\nİki\nÜç"],
  ["## Başlık\n\n<b>söz</b>", "## Başlık\n\n<b>söz</b>"],
])("the lines of %j stay apart", async (cell, article) =>
  expect(await imported(`Oyun Adı;Yazı\nWolf Gold;"${cell}"`, "wolf-gold")).toMatchObject({ article }),
);
