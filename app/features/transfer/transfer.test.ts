import { buffer } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { addressesOf } from "~/features/catalogue/catalogue.server";
import { allGamesInChunks, withArticles } from "~/features/games/games.server";
import { createGame, updateGame } from "~/features/games/store.server";
import { COMMAND } from "~/features/history/history";
import { fold } from "~/lib/input/fold";
import { exportGames } from "./export.server";
import { applyImport } from "./import.server";
import { readGameFile } from "./read-file.server";
import { openEmptySite, plan, run } from "./test-imports.server";
import { finishImports } from "./steps.server";
import { writeWorkbook } from "./write-workbook.server";

const { sqlite, clear } = await openEmptySite();
beforeEach(clear);

const exported = async () => String(await buffer(exportGames()));

async function listGames() {
  const games = [];
  for await (const chunk of allGamesInChunks()) games.push(...(await withArticles(chunk)));
  return games;
}

const FIELDS = ["title", "coverUrl", "iframeUrl", "description", "isFavorite", "isHidden"];
const stored = async () =>
  (await listGames()).map((game) => Object.fromEntries(FIELDS.map((name) => [name, game[name]])));
const titles = async () => (await stored()).map(({ title }) => title);
const OWN = { coverUrl: "/images/a.webp", iframeUrl: "https://games.example/a" };

describe("an export imports back to the same games", () => {
  const PIECES = [
    ..."=+-@'\",;#/%. aİıŞğÜçÖ€’07",
    "007",
    "1/2",
    "1e5",
    "Mart",
    "Oyun Adı",
    "sep=",
    "true",
    "\\",
  ];
  const textOf = (pieces) =>
    fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(""));
  const address = textOf([..."a,;\"'=&%ş"]).map((path) => `https://games.example/${path}`);
  const gamesOf = (title, description) =>
    fc.uniqueArray(
      fc.record({
        title: title.filter((text) => fold(text) !== ""),
        coverUrl: address,
        iframeUrl: address,
        description,
        isFavorite: fc.boolean(),
        isHidden: fc.boolean(),
      }),
      { selector: (game) => fold(game.title), maxLength: 6 },
    );
  const turkishGames = gamesOf(textOf(PIECES), textOf([...PIECES, "\n", "\t", "\n\n"]));

  const ALL_BYTES = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  const WINDOWS_1254 = new TextDecoder("windows-1254").decode(ALL_BYTES);
  const ENCODINGS = [
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\uFEFF${text}`),
    (text) => Buffer.from(text, "utf16le"),
    (text) => Buffer.from(text, "utf16le").swap16(),
    (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
    (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
    (text) => Buffer.from([...text].map((char) => WINDOWS_1254.indexOf(char))),
  ];
  const spelling = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t"),
    lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
    quoted: fc.boolean(),
    encode: fc.constantFrom(...ENCODINGS),
    above: fc.constantFrom("", "\n\n", 'Oyun listesi, "Ocak\n;;\n', "Oyun\n", "sep=;\n"),
    below: fc.constantFrom("", "\n\n"),
    order: fc.shuffledSubarray([0, 1, 2, 3, 4, 5], { minLength: 6 }),
    header: fc.constantFrom(
      (label) => label,
      (label) => ` ${label.toLocaleUpperCase("tr")} `,
      (label) => label.toLowerCase().replace(/[\s\u0307]/g, ""),
      (_, index) => FIELDS[index],
      (_, index) => FIELDS[index].replace(/[A-Z]/g, "_$&").toUpperCase(),
    ),
  });

  function respell(csv, { delimiter, lineEnd, quoted, encode, above, below, order, header }) {
    const [labels, ...rows] = parse(csv, { delimiter: ";", bom: true });
    const table = [labels.slice(0, FIELDS.length).map(header), ...rows].map((cells) =>
      order.map((index) => cells[index]),
    );
    return encode((above + stringify(table, { delimiter, quoted }) + below).replaceAll("\n", lineEnd));
  }

  async function expectRoundTrip(games, toFile) {
    clear();
    for (const game of games) await createGame(COMMAND, game);
    const [before, file] = [await stored(), await toFile()];
    clear();
    expect(await run(file)).toEqual({ added: games.length, updated: 0, skipped: 0, bad: 0 });
    expect(await stored()).toEqual(before);
    expect(await run(file, { update: true })).toEqual({
      added: 0,
      updated: 0,
      skipped: games.length,
      bad: 0,
    });
  }
  const check = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 2026, numRuns: 200 });

  test("however it is saved again", () =>
    check(turkishGames, spelling, (games, how) =>
      expectRoundTrip(games, async () => respell(await exported(), how)),
    ));

  const anyText = fc.string({ unit: "grapheme", maxLength: 10 });
  test("in any script", () => check(gamesOf(anyText, anyText), (games) => expectRoundTrip(games, exported)));

  test("as a workbook too", () =>
    fc.assert(
      fc.asyncProperty(fc.oneof(turkishGames, gamesOf(anyText, anyText)), (games) =>
        expectRoundTrip(games, async () => buffer(await writeWorkbook())),
      ),
      { seed: 2026, numRuns: 40 },
    ));

  test("and so does the API's answer", () =>
    check(turkishGames, fc.constantFrom(...ENCODINGS), (games, encode) =>
      expectRoundTrip(games, async () => encode(JSON.stringify({ success: true, data: await listGames() }))),
    ));

  test("with cells that a spreadsheet keeps as text", async () => {
    for (const title of ["=A1", "+1", "-a", "@a", "'a", "007", "1/2"].reverse())
      await createGame(COMMAND, { ...OWN, title });
    const cells = parse(await exported(), { delimiter: ";", bom: true }).map(([title]) => title);
    expect(cells).toEqual(["Oyun Adı", "'=A1", "'+1", "'-a", "'@a", "''a", "'007", "'1/2"]);
  });
});

describe("a row", () => {
  test("is completed from its title or symbol", async () => {
    await run("Oyun Adı;Sembol\nsweet  BONANZA\n;VS20OLYMPGATE\nYeni;vs1yeni\nvs50aladdin;\n");
    expect(await stored()).toMatchObject([
      { title: "Sweet Bonanza", ...addressesOf("vs20fruitsw") },
      { title: "Gates of Olympus", ...addressesOf("vs20olympgate") },
      { title: "Yeni", ...addressesOf("vs1yeni") },
      { title: "3 Genie Wishes", ...addressesOf("vs50aladdin") },
    ]);
  });

  test("keeps the address that it has", async () => {
    await run("title,coverUrl\nSweet Bonanza,/images/a.webp");
    expect(await stored()).toMatchObject([{ ...addressesOf("vs20fruitsw"), coverUrl: "/images/a.webp" }]);
  });

  test.each([
    ["one column with a comma", "title\nWolf Gold\nSweet, Sour", [3]],
    [
      "empty rows and a cell of two lines",
      'Liste\r\n\r\ntitle;description\r\nWolf Gold;"a\r\nb"\r\n;\r\n\r\nYok;',
      [7],
    ],
    ["JSON", '["Wolf Gold", 5, {"title": true}, {"symbol": "vs20olympgate", "isHidden": []}]', [2, 3, 4]],
  ])("that is bad is placed rightly in %s", async (_, file, places) => {
    expect((await plan(file)).rows.bad.map(({ at }) => at)).toEqual(places);
  });

  test.each([
    [";vs1yeni;;", '"vs1yeni" sembolü katalogda yok; Oyun Adı sütununu da doldurun'],
    ["Yeni;a/b;;", "Sembol yalnızca harf"],
    ["A\x07B;vs1yeni;;", "denetim karakteri"],
    ["Yeni;;;", "Bu ad katalogda yok"],
    ["Wolf Gold;;ftp://a;", "Iframe URL http:// ya da https://"],
    ["Wolf Gold;;;belki", 'Favori "Evet" ya da "Hayır" olmalı, "belki" değil'],
    ["Wolf Gold;;;;fazla", "başlıktan fazla hücre"],
    [";;https://games.example;", "Oyun Adı gerekli"],
    [`${"a".repeat(500)};vs1yeni;;`, "en fazla 120 karakter"],
  ])("that is bad says why, and stops the rest unless it is skipped (%#)", async (row, cause) => {
    const file = `title;symbol;iframeUrl;isFavorite\nSugar Rush\n${row}`;
    expect((await plan(file)).rows.bad).toMatchObject([{ at: 3, detail: expect.stringContaining(cause) }]);
    await expect(run(file)).rejects.toThrow("1 satır hatalı");
    expect(await titles()).toEqual([]);
    expect(await run(file, { skipBad: true })).toMatchObject({ added: 1, bad: 1 });
  });

  test("that repeats a title, or the header, is skipped", async () => {
    const { rows } = await plan("title;description\nWolf Gold;a\ntitle;description\nWOLF GOLD;b");
    expect(rows).toMatchObject({ added: [{ at: 2 }], repeated: [{ at: 4, detail: "2" }], bad: [] });
  });

  test("may have stray quotes, padding and an apostrophe of its own", async () => {
    await run(`title, symbol, description\n'Tis 7" Gold , vs1a , "a, ""b""" \n"Big" Bass,vs1b`);
    expect(await stored()).toMatchObject([
      { title: `'Tis 7" Gold`, description: 'a, "b"' },
      { title: '"Big" Bass' },
    ]);
  });
});

describe("a known title", () => {
  const game = { ...OWN, title: "Işık", description: "Eski", isFavorite: true, isHidden: true };

  test("is skipped", async () => {
    await createGame(COMMAND, game);
    expect(await run("title;description\nISIK;Yeni")).toMatchObject({ added: 0, updated: 0, skipped: 1 });
    expect(await stored()).toEqual([game]);
  });

  test.each([
    ["title;description\nisik;Yeni", { description: "Yeni" }],
    ["Kimlik;description;coverUrl;Gizli\nisik;;;", { description: "", isHidden: false }],
    ["title;symbol;Favori\nIşık;vs20fruitsw;HAYIR", { isFavorite: false }],
    ['[{"title":"Işık","iframeUrl":"https://b.example"}]', { iframeUrl: "https://b.example" }],
  ])("is updated in the file's columns only: %j", async (file, changes) => {
    await createGame(COMMAND, game);
    expect(await run(file, { update: true })).toMatchObject({ added: 0, updated: 1 });
    expect(await stored()).toEqual([{ ...game, ...changes }]);
  });

  test("keeps what was changed while the import was being planned", async () => {
    const { _id } = await createGame(COMMAND, game);
    const planned = await plan("title;description\nIşık;Yeni\nWolf Gold;Dosyadan", { update: true });
    await updateGame(COMMAND, _id, { isHidden: false });
    await createGame(COMMAND, { ...OWN, title: "Wolf Gold" });
    expect(await applyImport(COMMAND, planned, { skipBad: false })).toMatchObject({
      added: 0,
      updated: 1,
      skipped: 1,
    });
    expect(await stored()).toMatchObject([{ description: "" }, { description: "Yeni", isHidden: false }]);
  });

  test("keeps a field that was edited since the plan, and takes the rest of its row", async () => {
    const { _id } = await createGame(COMMAND, game);
    const planned = await plan("title;description;rtp\nIşık;Dosyadan;96", { update: true });
    await updateGame(COMMAND, _id, { description: "Elle" });
    await applyImport(COMMAND, planned, { skipBad: false });
    expect(await listGames()).toMatchObject([{ description: "Elle", rtp: 96 }]);
  });

  test("doesn't get an old address that another game has taken since the plan", async () => {
    await createGame(COMMAND, game);
    const planned = await plan("title;description;oldAddresses\nIşık;Yeni;/eski\nWolf Gold;;/kurt", {
      update: true,
    });
    await createGame(COMMAND, { ...OWN, title: "Öteki", oldAddresses: ["/eski", "/kurt"] });
    await applyImport(COMMAND, planned, { skipBad: false });
    expect(Object.fromEntries((await listGames()).map((one) => [one.title, one.oldAddresses]))).toEqual({
      Işık: [],
      "Wolf Gold": [],
      Öteki: ["/eski", "/kurt"],
    });
    expect((await stored()).at(-1).description).toBe("Yeni");
  });
});

describe("a file", () => {
  const numbered = (count) =>
    `title;symbol\n${Array.from({ length: count }, (_, n) => `Oyun ${n};vs${n}`).join("\n")}`;

  test("that is finished later keeps a text that was edited meanwhile, and still updates a game that was favoured", async () => {
    await run(numbered(502));
    sqlite.exec(`create trigger stop before update on games when new.title = 'Oyun 501'
      begin select raise(abort, 'stopped'); end`);
    const file = ["title;description", ...Array.from({ length: 502 }, (_, n) => `Oyun ${n};Dosyadan`)].join(
      "\n",
    );
    await expect(run(file, { update: true })).rejects.toThrow("kalanı");
    sqlite.exec(`drop trigger stop;
      update games set description = 'Elle' where title = 'Oyun 500'`);
    const favoured = (await listGames()).find(({ title }) => title === "Oyun 501");
    await updateGame(COMMAND, favoured._id, { isFavorite: true });
    await finishImports();
    expect((await stored()).slice(499).map(({ description }) => description)).toEqual([
      "Dosyadan",
      "Elle",
      "Dosyadan",
    ]);
  });

  test("that fails in its first step changes nothing, then or later", async () => {
    sqlite.exec(`create trigger stop before insert on games when new.title = 'Oyun 499'
      begin select raise(abort, 'stopped'); end`);
    await expect(run(numbered(600))).rejects.toThrow("stopped");
    sqlite.exec("drop trigger stop");
    await finishImports();
    expect(await titles()).toEqual([]);
    await run(numbered(600));
    expect(await titles()).toEqual(Array.from({ length: 600 }, (_, n) => `Oyun ${n}`));
  });

  test("may have 50,000 rows, and any number of empty ones after them", async () => {
    const { rows } = await readGameFile(Buffer.from(numbered(50_000) + "\n;".repeat(1_000_000)));
    expect(rows).toHaveLength(50_000);
  });

  test("has its unknown columns named", async () => {
    const file = await readGameFile(Buffer.from("_id,title,plays,Acıklma\n1,Wolf Gold,2,a"));
    expect(file.unknownHeaders).toEqual(["Acıklma"]);
  });

  test.each([
    ["a broken workbook", "PK\x03\x04\0\0", "Farklı Kaydet"],
    ["a picture", Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1"), "CSV, TSV ya da JSON olmalı"],
    ["nothing", "\uFEFF \n", "Dosya boş"],
    ["no header", "Wolf Gold\nSugar Rush", "Başlık satırı bulunamadı"],
    ["an old workbook", Buffer.from("d0cf11e0a1b11ae1", "hex"), "eski bir Excel dosyası"],
    ["a column twice", "title;Oyun Adı\na;b", '"title" ve "Oyun Adı"'],
    ["an open quote", 'title;description\na;b\nc;"d\ne;f', "3. satırda açılan tırnak"],
    ["an open quote before another", 'title;description\na;"b\nc;"d"\ne;f', "2. satırda açılan tırnak"],
    ["broken JSON", '[\n{"title": "a"}\n{"title": "b"}]', "geçerli bir JSON değil (3. satır)"],
    ["a trailing comma", '[\n{"title": "a,]"},\n]', "(2. satır)"],
    ["a comment", '// Liste\n[{"title": "a"}]', "geçerli bir JSON değil (1. satır)"],
    ["millions of empty records", `[${"{},".repeat(2_000_000)}{}]`, "en fazla 50.000 satır"],
    ["endless nesting", "[".repeat(100_000), "bir oyun dizisi"],
    ["other JSON", '{"success": false}', "bir oyun dizisi"],
    ["50,001 rows", numbered(50_001), "en fazla 50.000 satır"],
    ["50,001 records", JSON.stringify(Array(50_001).fill("a")), "en fazla 50.000 satır"],
    ["over 20 MB", Buffer.alloc(20 * 1024 * 1024 + 1, "a"), "20 MB"],
  ])("is refused for %s", (_, file, message) => expect(plan(file)).rejects.toThrow(message));
});
