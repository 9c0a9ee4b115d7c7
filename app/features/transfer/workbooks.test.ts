// What a sheet shows, where that isn't what it stores.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { buffer } from "node:stream/consumers";
import { readSheet } from "read-excel-file/node";
import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { createGame } from "~/features/games/store.server";
import { COMMAND } from "~/features/history/history";
import { readGameFile } from "./read-file.server";
import { writeWorkbook } from "./write-workbook.server";

const [BOOK, LINKS, FIRST, SECOND] = [
  "workbook.xml",
  "_rels/workbook.xml.rels",
  "worksheets/sheet1.xml",
  "worksheets/sheet2.xml",
];

/** Reads a workbook of these sheets, after each edit has replaced something in one of its parts. */
async function read(sheets, ...edits) {
  const parts = unzipSync(await writeExcelFile(sheets.map((data) => ({ data }))).toBuffer());
  for (const [name, from, to] of edits) {
    const before = strFromU8(parts[`xl/${name}`] ?? new Uint8Array());
    expect(before).toMatch(from);
    parts[`xl/${name}`] = strToU8(before.replace(from, to));
  }
  const file = await readGameFile(Buffer.from(zipSync(parts)));
  return { ...file, cells: file.rows.map(({ cells, fault }) => fault ?? Object.values(cells)) };
}

const GAMES = [["Oyun Adı", "Açıklama"], ["Nar"], ["Ayva", "sarı"]];
const NAR_AND_AYVA = [
  ["Nar", ""],
  ["Ayva", "sarı"],
];

test("a chart's tab, a hidden sheet and an error on another sheet are none of ours", async () => {
  const chart = [
    LINKS,
    /relationships\/worksheet(" Target="worksheets\/sheet1)/,
    "relationships/chartsheet$1",
  ];
  const hidden = [BOOK, 'name="Sheet1"', 'name="Sheet1" state="hidden"'];
  for (const edit of [chart, hidden])
    expect(await read([[["Oyun Adı", "Açıklama", "RTP"], ["Eski"]], GAMES], edit)).toMatchObject({
      cells: NAR_AND_AYVA,
      otherSheets: [],
    });
  const error = [SECOND, /<c r="B2".*?<\/c>/, '<c r="B2" t="e"><f>1/0</f><v>#DIV/0!</v></c>'];
  expect((await read([GAMES, [["Not"], [1, 2]]], error)).cells).toEqual(NAR_AND_AYVA);
});

test("linked text gives its address where an address belongs", async () => {
  const relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const { cells } = await read(
    [
      [
        ["Oyun Adı", "Eski Adres"],
        ["Nar", "Sayfa"],
        ["Ayva", "x"],
        ["Erik", "https://eski.example/ta…"],
        ["Dut", "x"],
      ],
    ],
    [
      FIRST,
      "</sheetData>",
      `</sheetData><hyperlinks xmlns:r="${relation}"><hyperlink ref="A2" r:id="a"/><hyperlink ref="B2" r:id="a"/><hyperlink ref="B4" r:id="a"/></hyperlinks>`,
    ],
    [
      FIRST,
      /<c r="B3".*?<\/c>/,
      '<c r="B3" t="str"><f>HYPERLINK("https://eski.example/ayva/","Git")</f><v>Git</v></c>',
    ],
    [FIRST, /<c r="B5".*?<\/c>/, '<c r="B5" t="str"><f>HYPERLINK(D5,"Git")</f><v>Git</v></c>'],
    [
      "worksheets/_rels/sheet1.xml.rels",
      /^.*$/s,
      `<Relationships><Relationship Id="a" Type="${relation}/hyperlink" Target="https://eski.example/nar/" TargetMode="External"/></Relationships>`,
    ],
  );
  expect(cells).toEqual([
    ["Nar", "https://eski.example/nar/"],
    ["Ayva", "https://eski.example/ayva/"],
    ["Erik", "https://eski.example/nar/"],
    expect.stringContaining("Eski Adres hücresinde formül"),
  ]);
});

test("a title that the spreadsheet took for a time is read as shown", async () => {
  const time = { value: (11 * 60 + 11) / 1440, format: "hh:mm" };
  expect((await read([[GAMES[0], [time, "a"]]])).cells).toEqual([["11:11", "a"]]);
});

test("a number's format and merged cells are read as shown, and what is hidden or not worked out is told", async () => {
  const rows = [
    ["Oyun Adı", "Kategoriler", "RTP"],
    [{ value: 7, format: "000" }, { value: "Meyve", rowSpan: 2 }, 0.1 + 0.2],
    ["Ayva", null, 96],
    ["Erik", "", 95],
  ];
  expect(
    await read(
      [rows],
      [FIRST, '<row r="3"', '<row r="3" hidden="1"'],
      [FIRST, "<sheetData>", '<cols><col min="3" max="3" hidden="1"/></cols><sheetData>'],
      [FIRST, /<c r="C4".*?<\/c>/, '<c r="C4"><f>C3-1</f></c>'],
    ),
  ).toMatchObject({
    cells: [
      ["007", "Meyve", "0.3"],
      ["Ayva", "Meyve", "96"],
      expect.stringContaining("RTP hücresinde formül hatası"),
    ],
    hiddenRows: 1,
    hiddenColumns: ["RTP"],
  });
});

test("our own workbook holds any text", async () => {
  openDatabase(":memory:");
  await migrate();
  const game = {
    title: "__proto__",
    coverUrl: "/images/a.webp",
    iframeUrl: "https://a.example/_x5000_/_x005F_x0041_",
  };
  await createGame(COMMAND, { ...game, nicknames: ["constructor"], description: "a\uffffb" });
  const file = await buffer(await writeWorkbook());
  expect((await readGameFile(file)).rows[0].cells).toMatchObject({
    ...game,
    nicknames: "constructor",
    description: "a\uffffb",
  });
  expect((await readSheet(file))[1]).toContain("constructor");
});
