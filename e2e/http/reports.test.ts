import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startMakara } from "../support/makara.js";
import { MARCH_NOW, MARCH_RANGE, readCsv, seedMarch, totalsIn } from "../support/reports.js";

let makara, seeded, Cookie;
beforeAll(async () => {
  makara = await startMakara({ now: MARCH_NOW, env: { STARTER_GAMES: "0" } });
  seeded = await seedMarch(makara);
  Cookie = await makara.signIn();
});
afterAll(() => makara.stop());

const panel = (path) => makara.call("GET", path, undefined, { Cookie });
const csvRows = async (query) =>
  readCsv((await panel(`/admin/reports.csv?${query}`)).text).map(Object.values);

const WRONG_RANGES = [
  ["from=2026-03-10&to=2026-03-01", "to", "Bitiş, başlangıçtan önce olamaz"],
  ["from=2026-04-01", "to", "Bitiş, başlangıçtan önce olamaz"],
  ["from=2026-02-30&to=2026-03-10", "from", "Başlangıç takvimde olan bir gün olmalı"],
  ["from=2026-03-01&to=dün", "to", "Bitiş takvimde olan bir gün olmalı"],
  ["to=2026-13-01", "to", "Bitiş takvimde olan bir gün olmalı"],
  ["from=0026-03-01&to=2026-03-10", "from", "Başlangıç 2000 ile 2999 yılları arasında olmalı"],
  ["from=2020-01-01&to=2026-03-10", "from", "Tarih aralığı en fazla 731 gün"],
];

describe("the screen", () => {
  test("sums the range, both ends included, without the API's counts", async () => {
    const { status, text } = await panel(`/admin/reports?${MARCH_RANGE}`);
    expect(status).toBe(200);
    expect(totalsIn(text)).toEqual(["33", "51", "1.700", "28", "%1,65"]);
    expect(text.match(/<svg[^>]*role="img"/g)).toHaveLength(1);
  });

  test("a range with nothing in it shows zeros", async () => {
    const { text } = await panel("/admin/reports?from=2025-01-01&to=2025-01-31");
    expect(totalsIn(text)).toEqual(["0", "0", "0", "0", "–"]);
    expect(text).not.toMatch(/NaN|Infinity/);
  });

  test.each([...WRONG_RANGES, ["from=&to=2026-03-10", "from", "Başlangıç takvimde olan bir gün olmalı"]])(
    "%s marks the field and says why",
    async (query, field, message) => {
      const { status, text } = await panel(`/admin/reports?${query}`);
      expect(status).toBe(400);
      expect(text.match(/<input[^>]*aria-invalid[^>]*>/g)).toEqual([
        expect.stringContaining(`name="${field}"`),
      ]);
      expect(text).toContain(message);
      const download = await panel(`/admin/reports.csv?${query}`);
      expect(decodeURI(download.headers.get("Location"))).toBe(`/admin/reports?${query}`);
    },
  );

  test.each([
    ["ad=none", "Reklam bulunamadı"],
    ["campaign=none", "Kampanya bulunamadı"],
    ["only=game:none", "Oyun bulunamadı"],
  ])("%s is said to be unknown, not shown as zeros", async (query, message) => {
    const { status, text } = await panel(`/admin/reports?${query}`);
    expect(status).toBe(404);
    expect(text).toContain(message);
  });
});

describe("the CSV", () => {
  test("is what Turkish Excel expects, byte for byte, in the panel and from the API", async () => {
    const expected = [
      "\uFEFFTarih;Reklam;Alan;Gösterim;Tıklama;Tıklama oranı (%);API gösterimi (doğrulanmamış);API tıklaması (doğrulanmamış)",
      "01.03.2026;Kahve Dünyası;API (doğrulanmamış);0;0;;77;6",
      "01.03.2026;Kahve Dünyası;Ana sayfa üstü;1200;15;1,25;0;0",
      "10.03.2026;Kahve Dünyası;Oyun üstü;300;10;3,33;0;0",
      "10.03.2026;Kitap Kulübü;Oyun listesi;200;3;1,5;0;0",
      "",
    ].join("\r\n");
    const headers = { Cookie, Authorization: `Bearer ${await makara.getToken()}` };
    for (const path of ["/admin/reports.csv", "/api/reports/ads.csv"]) {
      const response = await fetch(`${makara.url}${path}?${MARCH_RANGE}`, { headers });
      expect(Buffer.from(await response.arrayBuffer()).toString()).toBe(expected);
      expect(Object.fromEntries(response.headers)).toMatchObject({
        "content-type": "text/csv; charset=utf-8",
        "content-disposition": 'attachment; filename="rapor-reklamlar-2026-03-01_2026-03-10.csv"',
        "cache-control": "no-store",
      });
    }
  });

  test("follows the filter by ad", async () => {
    expect(await csvRows(`${MARCH_RANGE}&ad=${seeded.books._id}`)).toEqual([
      ["10.03.2026", "Kitap Kulübü", "Oyun listesi", "200", "3", "1,5", "0", "0"],
    ]);
  });

  test("of the days has the empty ones, and that of the games ranks by what our pages saw", async () => {
    expect(await csvRows("from=2026-03-01&to=2026-03-02&table=days")).toEqual([
      ["01.03.2026", "25", "40", "0", "1200", "15", "1,25", "77", "6"],
      ["02.03.2026", "0", "0", "0", "0", "0", "", "0", "0"],
    ]);
    expect(await csvRows(`${MARCH_RANGE}&table=games`)).toEqual([
      ["Şeker Çılgınlığı", "42", "0"],
      ["Korsan Adası", "9", "55"],
    ]);
  });

  test("keeps every name as text", async () => {
    const names = ["+90 Taksi", "-5 Derece", "=1+1", "@Kafe", 'Çay; "Simit"'];
    for (const name of names) {
      const { _id } = await makara.addAd({ name });
      makara.sql("insert into ad_days values ('2024-01-01', ?, 'home', 1, 0)", _id);
    }
    const rows = await csvRows("from=2024-01-01&to=2024-01-01");
    expect(rows.map((row) => row[1])).toEqual([
      "'+90 Taksi",
      "'-5 Derece",
      "'=1+1",
      "'@Kafe",
      'Çay; "Simit"',
    ]);
  });

  test.each(["", "?from=&to="])("from the API is the last 30 days for %j", async (query) => {
    const { headers, text } = await makara.admin("GET", `/api/reports/ads.csv${query}`);
    expect(headers.get("Content-Disposition")).toContain("2026-02-19_2026-03-20");
    expect(readCsv(text)).toHaveLength(6);
  });

  test.each(WRONG_RANGES)("from the API refuses %s as JSON", async (query, field, message) => {
    const { status, body } = await makara.admin("GET", `/api/reports/ads.csv?${query}`);
    expect(status).toBe(400);
    const said = expect.stringContaining(message);
    expect(body).toEqual({ success: false, error: said, fields: { [field]: said } });
  });

  test("is closed without a login of the right kind", async () => {
    expect(await panel("/api/reports/ads.csv")).toMatchObject({ status: 401, body: { success: false } });
    expect((await makara.admin("GET", "/admin/reports.csv")).headers.get("Location")).toMatch(
      /^\/admin\/login\?/,
    );
    expect((await makara.admin("POST", "/api/reports/ads.csv")).status).toBe(405);
  });
});

describe("the advertiser's link", () => {
  async function share(ad, intent) {
    const path = `/admin/dashboard/campaigns/share/${ad._id}`;
    const body = new FormData();
    body.set("intent", intent);
    expect((await makara.call("POST", path, body, { Cookie })).status).toBe(303);
    return /\/rapor\/[0-9a-f]{64}/.exec((await panel(path)).text)?.[0];
  }

  test("shows one ad, whatever is asked for, and nothing else of the site", async () => {
    const { coffee, books, candy } = seeded;
    const link = await share(coffee, "create");
    const page = await makara.call("GET", `${link}?${MARCH_RANGE}&ad=${books._id}`);
    const data = await makara.call("GET", `${link}.data?${MARCH_RANGE}&ad=`);
    expect(totalsIn(page.text)).toEqual(["1.500", "25", "%1,67"]);
    for (const { status, text, headers } of [page, data]) {
      expect(status).toBe(200);
      expect(text).toContain(coffee.name);
      for (const secret of [books.name, candy.title, "leftOut"]) expect(text).not.toContain(secret);
      expect(Object.fromEntries(headers)).toMatchObject({
        "cache-control": "no-store",
        "x-robots-tag": "noindex, nofollow",
        "referrer-policy": "no-referrer",
      });
      expect(headers.has("Set-Cookie")).toBe(false);
    }
    expect((await makara.call("GET", `${link}?from=2026-03-10&to=2026-03-01`)).status).toBe(400);
    expect((await makara.call("POST", link, new FormData())).status).toBe(405);
    expect((await makara.admin("GET", "/api/ads")).text + makara.output.stderr).not.toContain(
      link.slice(-64),
    );
  });

  test("stays the same when made twice, and ends at once when revoked or when its ad is deleted", async () => {
    const ad = await makara.addAd({ name: "Bisiklet" });
    const first = await share(ad, "create");
    expect(await share(ad, "create")).toBe(first);
    expect((await makara.call("GET", first)).status).toBe(200);
    expect(await share(ad, "revoke")).toBeUndefined();
    const second = await share(ad, "create");
    expect((await makara.call("GET", first)).status).toBe(404);
    expect((await makara.call("GET", second)).status).toBe(200);
    await makara.admin("DELETE", `/api/ads/${ad._id}`);
    expect((await makara.call("GET", second)).status).toBe(404);
  });

  test.each(["0".repeat(64), "null", "%25"])("with the wrong token %s is a Turkish 404", async (token) => {
    const { status, text, headers } = await makara.call("GET", `/rapor/${token}`);
    expect(status).toBe(404);
    expect(text).toContain("Rapor bulunamadı");
    expect(headers.get("Referrer-Policy")).toBe("no-referrer");
  });
});

test("deleting an ad or a game leaves past days, and its name, in the report", async () => {
  const [ad, game] = [
    await makara.addAd({ name: "Eski Reklam" }),
    await makara.addGame({ title: "Eski Oyun" }),
  ];
  makara.sql("insert into ad_days values ('2023-05-05', ?, 'home', 10, 1)", ad._id);
  makara.sql("insert into game_days values ('2023-05-05', ?, 7, 0)", game._id);
  await makara.admin("DELETE", `/api/ads/${ad._id}`);
  await makara.admin("DELETE", `/api/games/${game._id}`);

  const range = "from=2023-05-05&to=2023-05-05";
  const { text } = await panel(`/admin/reports?${range}`);
  expect(totalsIn(text).slice(2)).toEqual(["10", "1", "%10,00"]);
  expect(text).toContain("Eski Oyun (silindi)");
  expect((await csvRows(range))[0].slice(1, 5)).toEqual([
    "Eski Reklam (silindi)",
    "Ana sayfa üstü",
    "10",
    "1",
  ]);
  expect(await csvRows(`${range}&table=games`)).toEqual([["Eski Oyun (silindi)", "7", "0"]]);
});
