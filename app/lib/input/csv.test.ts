import { expect, test } from "vitest";
import { fileSpelling, csvDownload, toCsv, unguard } from "./csv.server";

test("writes a BOM, semicolons, CRLF and decimal commas", () => {
  expect(
    toCsv([
      ["Gösterim", 1234, 0.5, -2],
      ["a;b", 'x "y"', "iki\nsatır", "a,=1"],
    ]),
  ).toBe('\uFEFFGösterim;1234;0,5;-2\r\n"a;b";"x ""y""";"iki\nsatır";"a,=1"\r\n');
});

test.each(["=1+1", "+90", "-x", "@a", " =1", "'x", "007", "1/2", "1e5", "12:30", "%5", "5 Mart", "DOĞRU"])(
  "guards %j, and reads it back",
  (text) => {
    expect(toCsv([[text]])).toBe(`\uFEFF'${text}\r\n`);
    expect(unguard(`'${text}`)).toBe(text);
  },
);

test.each(["5 Lions", "Sweet Bonanza 1000", "a=b", "Mart"])("leaves %j alone", (text) => {
  expect(toCsv([[text]])).toBe(`\uFEFF${text}\r\n`);
  expect(unguard(`'${text}`)).toBe(`'${text}`);
});

test("a download is an attachment with a plain name", () => {
  expect(csvDownload('a"\n.csv', "").headers.get("Content-Disposition")).toBe(
    'attachment; filename="a__.csv"',
  );
});

test("a file spells a label with only its first capital", () => {
  expect(["Ekranın Her Yerinde", "API (Doğrulanmamış)", "Orta"].map(fileSpelling)).toEqual([
    "Ekranın her yerinde",
    "API (doğrulanmamış)",
    "Orta",
  ]);
});
