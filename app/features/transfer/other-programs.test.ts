// Files that other programs wrote, and the columns beyond a game's first six.
import { strToU8, unzipSync, zipSync } from "fflate";
import { buffer } from "node:stream/consumers";
import { beforeEach, expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { addressesOf } from "~/features/catalogue/catalogue.server";
import { getGame } from "~/features/games/games.server";
import { createGame } from "~/features/games/store.server";
import { COMMAND } from "~/features/history/history";
import { exportGames } from "./export.server";
import { applyImport } from "./import.server";
import { readGameFile } from "./read-file.server";
import { plan, run } from "./test-imports.server";
import { writeWorkbook } from "./write-workbook.server";

let sqlite;

async function emptySite() {
  sqlite = openDatabase(":memory:");
  await migrate();
}
beforeEach(emptySite);

const game = (id) => getGame(id, { withHidden: true });
const workbook = (...sheets) => writeExcelFile(sheets.map((data) => ({ data }))).toBuffer();
const OWN = { coverUrl: "https://games.example/a.webp", iframeUrl: "https://games.example/a" };
const { coverUrl, iframeUrl } = OWN;
const NAR = addressesOf("vs20nar");

test.each([
  [
    "mongoexport",
    `{"_id":{"$oid":"65"},"title":"Wolf Gold"}\n\n{"_id":{"$oid":"66"},"title":"Sugar Rush"}\n`,
    "sugar-rush",
    { reels: 7 },
  ],
  ["mongoexport of one game", `{"title":"Wolf Gold"}`, "wolf-gold", { title: "Wolf Gold" }],
  [
    "a list of embeds",
    JSON.stringify([{ name: "Nar Bahçesi", iframe_url: NAR.iframeUrl }]),
    "nar-bahcesi",
    NAR,
  ],
  [
    "WordPress",
    "ID,post_title,Sembol,URL\n7,Kaptan&#8217;ın Altını &amp; Gümüşü,vs20nar,https://eski.example/kaptan/",
    "kaptan-in-altini-gumusu",
    { title: "Kaptan’ın Altını & Gümüşü", ...NAR, oldAddresses: ["/kaptan", "/?p=7"] },
  ],
  [
    "WordPress, with its own categories, pictures and HTML",
    `post_title,category,Image,post_excerpt\nSweet Bonanza!,Uncategorized|Slotlar>Yeni,${coverUrl}|${coverUrl}2,<p>Tatlı <b>oyun</b></p>`,
    "sweet-bonanza",
    {
      title: "Sweet Bonanza",
      coverUrl: addressesOf("vs20fruitsw").coverUrl,
      description: "Tatlı oyun",
      categories: ["dusen-semboller", "meyve", "seker", "yeni"],
    },
  ],
  [
    "WordPress, without a category",
    "post_title,category\nSweet Bonanza,Uncategorized",
    "sweet-bonanza",
    { categories: ["dusen-semboller", "meyve", "seker"] },
  ],
  ["a feed", JSON.stringify([{ title: "Akış", url: iframeUrl, thumb: coverUrl }]), "akis", OWN],
  [
    "a feed with more",
    `title,url,iframeUrl,thumb,imageUrl\nAkış,https://b.example,${iframeUrl},/images/b.png,${coverUrl}`,
    "akis",
    OWN,
  ],
  [
    "a hurried hand",
    "title\nzeus vs. hades: gods of war",
    "zeus-vs-hades-gods-of-war",
    { title: "Zeus vs Hades - Gods of War" },
  ],
])("a file from %s is read, and again changes nothing", async (_, file, id, fields) => {
  const { added } = await run(file);
  expect(await game(id)).toMatchObject(fields);
  expect(await run(file, { update: true })).toMatchObject({ added: 0, updated: 0, skipped: added });
});

test.each([
  ["RTP", "96,5", { rtp: 96.5 }],
  ["RTP", "96.50%", { rtp: 96.5 }],
  ["RTP", { value: 0.9651, format: "0.00%" }, { rtp: 96.51 }],
  ["ways", "117649.0", { ways: 117_649 }],
  ["RTP", "N/A", { rtp: null }],
  ["ways", "117.649", { ways: 117_649 }],
  ["Ödeme Biçimi", "KÜMELER", { pays: "cluster" }],
  ["Favori", true, { isFavorite: true }],
  ["released", 2023, { released: "2023" }],
  ...[
    "2023-07",
    "7/2023",
    "07.2023",
    "3.07.2023",
    "2023/07/03",
    "07/25/2023",
    "25/07/2023",
    "Temmuz 2023",
    "3 Tem 2023",
    "July 3, 2023",
    { value: new Date("2023-07-01"), format: "mmm.yy" },
  ].map((typed) => ["Çıkış Tarihi", typed, { released: "2023-07" }]),
])("a workbook's %s may be %j", async (header, cell, fields) => {
  await run(
    await workbook([
      ["Oyun Adı", header],
      ["Wolf Gold", cell],
    ]),
  );
  expect(await game("wolf-gold")).toMatchObject(fields);
});

test("a workbook's games are found on any sheet and under a title, and its rows are numbered as it shows them", async () => {
  const rows = [
    ["Oyun"],
    [],
    ["Oyun Adı", "Açıklama"],
    ["Wolf Gold", "Yıldız ⭐ 100₺\nİkinci satır"],
    [],
    ["Yok"],
  ];
  const file = await workbook([["Notlar"]], rows, [["title"], ["Sugar Rush"]]);
  expect((await readGameFile(file)).otherSheets).toEqual(["Sheet3"]);
  const planned = await plan(file);
  expect(planned.rows).toMatchObject({ added: [{ at: 4 }], bad: [{ at: 6 }] });
  await applyImport(COMMAND, planned, { skipBad: true });
  expect((await game("wolf-gold")).description).toBe("Yıldız ⭐ 100₺\nİkinci satır");
});

test("a workbook that would be too large in memory is refused before it is read", async () => {
  const parts = unzipSync(await workbook([["title"], ["Wolf Gold"]]));
  const withSheet = (xml) => zipSync({ ...parts, "xl/worksheets/sheet1.xml": xml }, { level: 1 });
  await expect(plan(withSheet(new Uint8Array(61 * 1024 * 1024)))).rejects.toThrow("açılınca 60 MB");
  const corner =
    '<worksheet><sheetData><row r="900000"><c r="XFD900000"><v>1</v></c></row></sheetData></worksheet>';
  await expect(plan(withSheet(strToU8(corner)))).rejects.toThrow("3.000.000 hücreden büyük");
});

test.each([
  ["CSV", () => buffer(exportGames())],
  ["a workbook", async () => buffer(await writeWorkbook())],
])("%s carries every field to another site", async (_, write) => {
  await run(
    "title;Kategoriler;Takma Adlar;Eski Adres;Yazı\nWolf Gold;Hayvanlar, Yeni & İyi;kurt, 007;/kurt/, /?p=1;# Başlık",
  );
  sqlite.exec("update games set rtp = null");
  await createGame(COMMAND, { ...OWN, title: "Wolf Gold!", categories: [] });
  const both = async () =>
    [await game("wolf-gold"), await game("wolf-gold-2")].map((one) => ({
      ...one,
      createdAt: 0,
      publishedAt: 0,
      updatedAt: 0,
    }));
  const [before, file] = [await both(), await write()];
  expect(before[0]).toMatchObject({
    categories: ["hayvanlar", "tut-ve-cevir", "vahsi-bati", "yeni-iyi"],
    nicknames: ["kurt", "007"],
    oldAddresses: ["/kurt", "/?p=1"],
  });

  await emptySite();
  expect((await plan(file)).newCategories).toEqual(["Yeni & İyi"]);
  await run(file);
  expect(await both()).toEqual(before);
});

test("a changed title renames the game that the id names, and the preview shows both values", async () => {
  await run("title\nWolf Gold\nSugar Rush");
  const file = "Kimlik;Oyun Adı;RTP\nwolf-gold;Kurt Altını;\nsugar-rush;kurt altını;95";
  expect((await plan(file, { update: true })).rows).toMatchObject({
    updated: [
      {
        changes: [
          { label: "Oyun Adı", from: "Wolf Gold", to: "Kurt Altını" },
          { label: "RTP", from: expect.stringMatching(/^%9/), to: "(boş)" },
        ],
      },
    ],
    repeated: [{ at: 3 }],
  });
  expect(await run(file, { update: true })).toMatchObject({ added: 0, updated: 1 });
  expect(await game("wolf-gold")).toMatchObject({ title: "Kurt Altını", rtp: null });
  expect((await plan("Kimlik;Oyun Adı\nwolf-gold;Sugar Rush", { update: true })).rows.bad).toMatchObject([
    { detail: "Bu adla bir oyun zaten var" },
  ]);
});

test("another program's old addresses are added to a game's own, and none is given out twice", async () => {
  await run("title;Eski Adres\nWolf Gold;/a");
  await run("title;Eski Adres\nWolf Gold;/b", { update: true });
  expect((await game("wolf-gold")).oldAddresses).toEqual(["/a", "/b"]);
  const { rows } = await plan(
    "title;Eski Adres\nSugar Rush;/c\nFruit Party;/C/\nSweet Bonanza;/a\nGold Party;/admin",
  );
  expect(rows.bad.map(({ at }) => at)).toEqual([3, 4, 5]);
});

test("a failed formula makes its row bad, and a guessed header is told", async () => {
  const parts = unzipSync(
    await workbook([
      ["title", "Açıklama", "Not"],
      ["Wolf Gold", 111],
      ["Sugar Rush", "a", 111],
    ]),
  );
  const sheet = "xl/worksheets/sheet1.xml";
  parts[sheet] = strToU8(
    Buffer.from(parts[sheet])
      .toString()
      .replace(/<c r="(\w+)"[^>]*><v>111<\/v>/g, '<c r="$1" t="e"><v>#N/A</v>'),
  );
  for (const file of [zipSync(parts), "title;Açıklama;Not\nWolf Gold;#YOK;\nSugar Rush;a;#YOK"])
    expect((await plan(file)).rows).toMatchObject({
      bad: [{ at: 2, detail: expect.stringContaining("Açıklama hücresinde formül hatası") }],
      added: [{ at: 3 }],
    });
  for (const file of [`Title,URL\nNar,${iframeUrl}`, JSON.stringify([{ Title: "Nar", URL: iframeUrl }])])
    expect((await readGameFile(Buffer.from(file))).guessedHeaders).toEqual(["URL → Iframe URL"]);
});
