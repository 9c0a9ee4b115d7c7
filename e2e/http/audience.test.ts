import { once } from "node:events";
import { rmSync } from "node:fs";
import { get } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { newFolder, startMakara } from "../support/makara.js";
import { openDashboard } from "../support/panel.js";
import { MARCH_NOW, readCsv, seedMarch } from "../support/reports.js";

async function start({ now = MARCH_NOW, folder, env } = {}) {
  const makara = await startMakara({ now, folder, env });
  onTestFinished(() => makara.stop());
  const panel = await openDashboard(makara);
  return {
    makara,
    panel,
    /** A count from one of our pages, in the browser of that name. */
    async tally(visitor, params, headers) {
      const query = new URLSearchParams(params);
      const answer = await makara.call("POST", `/tally?${query}`, undefined, {
        "User-Agent": visitor,
        ...headers,
      });
      expect(answer.status).toBe(204);
    },
    list: async (table, range = "range=year") =>
      readCsv((await panel.get(`/admin/reports.csv?table=${table}&${range}`)).text).map((row) =>
        Object.values(row).join(" "),
      ),
  };
}

function keptFolder() {
  const folder = newFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

test("a source is named by its tag, else by who it is, else by its host", async () => {
  const { tally, list } = await start();
  const arrivals = [
    { from: "www.google.com.tr" },
    { from: "com.google.android.googlequicksearchbox" },
    { from: "google.com" },
    { from: "l.instagram.com" },
    { from: "t.co", utm_source: "IG", utm_campaign: "Yılbaşı" },
    { from: "mail.google.com" },
    { from: "google.com.evil.example" },
    { from: "WWW.Forum.example" },
    { utm_source: "=1+1" },
    { utm_source: "ali@example.com" },
    {},
  ];
  for (const [index, arrival] of arrivals.entries())
    await tally(`V${index}`, { visit: "", page: "/", ...arrival });
  await tally("Googlebot/2.1", { visit: "", page: "/", from: "bing.com" });
  expect(await list("source")).toEqual([
    "Google 3 0",
    "Instagram 2 0",
    "Doğrudan 1 0",
    "'=1+1 1 0",
    "Gmail 1 0",
    "forum.example 1 0",
    "google.com.evil.example 1 0",
    "Diğer 1 0",
  ]);
  expect(await list("campaign")).toEqual(["yılbaşı 1 0"]);
});

test("a Turkish keyboard's tag, an app and a click id each name their source", async () => {
  const { tally, list } = await start();
  const webView =
    "Mozilla/5.0 (Linux; Android 13; SM-A536B; wv) AppleWebKit/537.36 Chrome/116.0.5845.163 Mobile Safari/537.36";
  for (const [visitor, arrival] of [
    ["A", { utm_source: "ınstagram" }],
    [`${webView} Instagram 345.0.0.0 Android`, { names: "?fbclid" }],
    ["B", { from: "com.zhiliaoapp.musically" }],
    [`${webView} trill_310404 AppName/trill BytedanceWebview/d8a21c6`, { names: "?" }],
    ["C", { names: "?x&gclid" }],
    ["D", { names: "?fbclid" }],
  ])
    await tally(visitor, { visit: "", page: "/", ...arrival });
  expect(await list("source")).toEqual(["Instagram 2 0", "TikTok 2 0", "Facebook 1 0", "Google 1 0"]);
});

test("a visit keeps its source through later pages and a restart, until another source brings the visitor", async () => {
  const folder = keptFolder();
  const first = await start({ folder });
  const landing = { page: "/game/wolf-gold", from: "google.com" };
  await Promise.all([
    first.tally("A", { game: "wolf-gold", ...landing }),
    first.tally("A", { visit: "", ...landing }),
  ]);
  await first.tally("B", { visit: "", page: "/kategori/seker/", from: "t.me" });
  await first.tally("C", { visit: "", page: "/yok", from: "t.me" });
  await first.makara.stop();

  const { tally, list, panel } = await start({ folder });
  for (const visitor of ["A", "B"]) {
    await tally(visitor, { visit: "", page: "/gizlilik" });
    for (const game of ["wolf-gold", "sugar-rush"]) await tally(visitor, { game });
  }
  await tally("A", { visit: "", ...landing });
  expect(await list("source")).toEqual(["Telegram 2 1", "Google 1 1"]);

  await tally("A", { visit: "", page: "/", from: "t.me" });
  await tally("A", { game: "wolf-gold" });
  expect(await list("source")).toEqual(["Telegram 3 2", "Google 1 1"]);
  expect(await list("landing")).toEqual([
    "Ana sayfa 1 1",
    "Wolf Gold 1 1",
    "Kategori: Şeker 1 1",
    "Bulunamayan bir sayfa 1 0",
  ]);
  expect((await panel.get("/admin/reports")).words).toMatch(/Ziyaretçi 3 .*Telegram 3 %67/);
});

test("a search counts once for each visitor, is kept short and without personal data, and can be mended", async () => {
  const { tally, list, panel } = await start();
  const terms = [
    "WOLF  Gold",
    "wolf gold",
    "mustang gold",
    "<b>qqq</b>",
    "z".repeat(90),
    "a@b.co",
    "0532/123 45 67",
  ];
  for (const search of terms) await tally("A", { search });
  await tally("B", { search: "Wolf Gold" });
  await tally("B", { search: "kurtadam" });
  for (const [visitor, search] of [
    ["A", "ŞEKERLİ"],
    ["A", "sekerli"],
    ["B", "Şekerli"],
    ["C", "sekerli"],
  ])
    await tally(visitor, { search });
  expect(await list("search")).toEqual(["şekerli 3", "wolf gold 2"]);
  expect(await list("emptySearch")).toEqual([
    "<b>qqq</b> 1",
    "kurtadam 1",
    "mustang gold 1",
    `${"z".repeat(59)}… 1`,
    "Diğer 1",
  ]);

  const { text, words } = await panel.get("/admin/reports?tabs=emptySearch");
  expect(text).not.toContain("<b>qqq");
  expect(words).toMatch(/kurtadam Takma Ad Yap 1 mustang gold Katalogdan Ekle Takma Ad Yap 1/);
  expect((await panel.get("/admin/games/pick?search=mustang+gold&filter=notAdded")).words).toContain(
    "Mustang Gold",
  );

  const dialog = "/admin/reports/nickname?range=7d&tabs=emptySearch&term=kurtadam";
  expect((await panel.post(dialog, { nicknames: "kurtadam", target: "Yok" })).words).toContain(
    "Bu adla bir oyun yok",
  );
  const saved = await panel.post(dialog, { nicknames: "kurtadam", target: "wolf gold" });
  expect(saved.location).toBe("/admin/reports?range=7d&tabs=emptySearch");
  expect((await panel.follow(saved)).words).toContain("kurtadam Artık bulunuyor");
});

test("a missing address leads to its redirect, and the gate counts each person once and as no visitor", async () => {
  const { makara, tally, list, panel } = await start();
  await makara.call("GET", "/tarayici-bakti");
  for (const [visitor, missing] of [
    ["A", "/Eski-Oyun/"],
    ["A", "/eski-oyun"],
    ["B", "/eski-oyun"],
    ["B", "//x/%C5%9F"],
  ])
    await tally(visitor, { missing });
  for (const visitor of ["C", "C", "D", "Googlebot/2.1"]) await tally(visitor, { gate: "" });
  expect(await list("missing")).toEqual(["/eski-oyun 2", "/x/ş 1"]);
  const { text, words } = await panel.get("/admin/reports?tabs=missing");
  expect(words).toMatch(/Ziyaretçi 2 .*Geri Çevrilen 2 /);
  expect(text).toContain('href="/admin/games/addresses?address=%2Feski-oyun"');
  await panel.post("/admin/games/addresses", { oldAddresses: "/eski-oyun", target: "Wolf Gold" });
  expect((await panel.get("/admin/reports?tabs=missing")).words).toContain(
    "/eski-oyun Artık bulunuyor 2 /x/ş Yönlendir 1",
  );
});

test("mended addresses make way for the rest, and a person's link to a script is a page", async () => {
  const { makara, tally, panel } = await start();
  await makara.admin("PUT", "/api/games/sugar-rush", { isHidden: true });
  for (let number = 0; number < 10; number++) {
    for (const visitor of ["A", "B"]) await tally(visitor, { missing: `/eski-${number}?igshid=1` });
    await panel.post("/admin/games/addresses", { oldAddresses: `/eski-${number}`, target: "Wolf Gold" });
  }
  for (const missing of ["/oyun.php?id=3&fbclid=1", "/uye/05321234567"]) await tally("A", { missing });
  for (const visitor of ["A", "B", "C"]) await tally(visitor, { missing: "/game/sugar-rush" });
  expect((await panel.get("/admin/reports?tabs=missing")).words).toMatch(
    /sugar-rush Gizli oyun 3 .*eski-2 Artık bulunuyor 2 \/oyun.php\?id=3 Yönlendir 1 Diğer 15 /,
  );

  // fetch sets this header itself.
  const [answer] = await once(
    get(`${makara.url}/oyun.php`, { headers: { "Sec-Fetch-Dest": "document" } }),
    "response",
  );
  expect([answer.resume().statusCode, answer.headers["content-type"]]).toEqual([
    404,
    "text/html; charset=utf-8",
  ]);
  expect((await makara.call("GET", "/game/Wolf-Gold")).headers.get("Location")).toBe("/game/wolf-gold");
});

test("a day keeps 500 names, sums the rest, never crowds Google out, and forgets terms after 90 days", async () => {
  const folder = keptFolder();
  const { makara, tally, list } = await start({ folder, env: { COUNT_LIMIT: "0" } });
  for (let round = 0; round < 13; round++)
    await Promise.all(
      Array.from({ length: 40 }, (_, index) =>
        tally(`V${round} ${index}`, { visit: "", page: "/", from: `s${round}-${index}.example` }),
      ),
    );
  await tally("G", { visit: "", page: "/", from: "google.com" });
  const sources = await list("source");
  const pairs = makara.sql(
    "select count(*) as names, sum(count) as visits from audience_days where kind = 'sourceLanding'",
  );
  expect(pairs).toEqual([{ names: 501, visits: 520 }]);
  const ofHome = await list("source", "only=landing:/");
  expect([ofHome[0], ofHome.at(-1)]).toEqual(["Google 1 0", "Diğer 20 0"]);
  expect([sources.length, sources[0], sources.at(-1)]).toEqual([502, "Google 1 0", "Diğer 20 0"]);
  for (const search of ["wolf", "sugar"]) await tally("G", { search });
  await makara.stop();

  for (const [now, kept] of [
    ["2026-06-17T23:00:00+03:00", ["sugar 1", "wolf 1"]],
    ["2026-06-18T00:10:00+03:00", ["Diğer 2"]],
  ]) {
    const later = await start({ folder, now });
    await expect.poll(() => later.makara.output.stderr, { timeout: 30_000 }).toContain("daily backup");
    expect(await later.list("search")).toEqual(kept);
    expect(later.makara.sql("select * from visitor_hashes")).toEqual([]);
    await later.makara.stop();
  }
});

test("a long list is ranked as a whole, and what the file has no room for is summed", async () => {
  const { makara, list } = await start();
  // Twelve full days of terms that never come again, with many ties, and one term in two spellings.
  const terms = Array.from({ length: 5988 }, (_, n) => ({
    day: `2026-03-${String(1 + (n % 12)).padStart(2, "0")}`,
    name: `oyun ${n}`,
    count: 1 + ((n * 7919) % 97),
  }));
  const spellings = [
    { day: "2026-03-01", name: "seker", count: 50 },
    { day: "2026-03-12", name: "şeker", count: 60 },
  ];
  makara.sql(
    `insert into audience_days select value ->> 'day', 'search', value ->> 'name', value ->> 'count', 0
      from json_each(?)`,
    JSON.stringify([...terms, ...spellings]),
  );
  terms.sort((a, b) => b.count - a.count || (a.name < b.name ? -1 : 1));
  expect(await list("search")).toEqual([
    "şeker 110",
    ...terms.slice(0, 4999).map(({ name, count }) => `${name} ${count}`),
    `Diğer ${terms.slice(4999).reduce((sum, { count }) => sum + count, 0)}`,
  ]);
});

test("a browser that is signed in to the panel is left out, and listed as such", async () => {
  const { makara, tally, list, panel } = await start();
  const ad = await makara.addAd();
  const signedIn = { Cookie: await makara.signIn() };
  for (const params of [
    { visit: "", page: "/" },
    { game: "wolf-gold" },
    { ad: ad._id, slot: "home" },
    { search: "wolf" },
    { gate: "" },
  ])
    await tally("Mobile", params, signedIn);
  expect((await makara.call("GET", `/go/${ad._id}?slot=home`, undefined, signedIn)).status).toBe(302);
  expect((await panel.get("/admin/reports?tabs=leftOut")).words).toMatch(
    /dakikada 0 .*Ziyaretçi 0 .*Görüntülenme 0 .*Gösterim 0 .*Tıklama 0 .*giriş yapmış tarayıcı\) 4/,
  );
  expect([await list("source"), await list("search")]).toEqual([[], []]);

  await makara.call("POST", "/admin/logout", undefined, signedIn);
  await tally("Mobile", { visit: "", page: "/" }, signedIn);
  expect(await list("source")).toEqual(["Doğrudan 1 0"]);
});

test("a change compares finished days, and the screen says which", async () => {
  const { makara, panel } = await start({ now: "2026-03-11T09:00:00+03:00" });
  await seedMarch(makara);
  makara.sql("insert into site_days values ('2026-02-01', 1, 0, 0)");
  const report = async (range) => (await panel.get(`/admin/reports?${range}`)).words.replace(/\s+/g, " ");
  expect(await report("from=2026-03-06&to=2026-03-10")).toMatch(
    /Ziyaretçi 8 ▼ %68 Görüntülenme 11 ▼ %73 Gösterim 500 ▼ %58 .*Fark ▼ %68 06.03.2026 – 10.03.2026 8 01.03.2026 – 05.03.2026 25 /,
  );
  // The 7th to the 10th against the 1st to the 4th, whatever the 11th has brought. That is no change of a total that is mostly the 11th's.
  expect(await report("from=2026-03-07&to=2026-03-12&chart=plays")).toMatch(
    /Görüntülenme 9.011 Gösterim .*Fark ▼ %73 07.03.2026 – 10.03.2026 11 01.03.2026 – 04.03.2026 40 /,
  );
  expect(await report("range=today")).toMatch(/Ziyaretçi 900 Görüntülenme/);
});

test("today is compared with the same hours of yesterday, and the last five minutes' visitors are counted", async () => {
  const { makara, tally } = await start({ now: "2026-03-10T08:30:00+03:00" });
  makara.sql("insert into site_days values ('2026-03-01', 1, 0, 0)");
  for (const [time, visitors] of [
    ["10T08:30", "AB"],
    ["10T21:00", "CDEFG"],
    ["11T07:00", "ABC"],
    ["11T09:10", "D"],
    ["11T09:14", "AD"],
    ["11T09:16", "A"],
  ]) {
    await makara.setClock(`2026-03-${time}:00+03:00`);
    for (const visitor of visitors) await tally(visitor, { visit: "", page: "/" });
  }
  await tally("Googlebot/2.1", { visit: "", page: "/" });
  const { words } = await (await openDashboard(makara)).get("/admin/reports?range=today");
  expect(words.replace(/\s+/g, " ")).toMatch(
    /Son 5 dakikada 2 ziyaretçi.*Ziyaretçi 4 ▲ %50 .*11.03.2026 00:00–09:00 3 10.03.2026 00:00–09:00 2 /,
  );
});

test("the dashboard compares today with yesterday's same hours, and only what was counted whole", async () => {
  const { makara, panel } = await start({ now: "2026-03-11T10:30:00+03:00" });
  const figures = async () =>
    /Bugünkü Ziyaretçi.*? TL/s.exec((await panel.get()).words)[0].replace(/\s+/g, " ");
  makara.sql(
    `insert into site_days values ('2026-03-09', 400, 0, 0), ('2026-03-10', 500, 0, 0), ('2026-03-11', 130, 0, 0)`,
  );
  const money = "Bu Ayın Kazancı 0,00 TL";
  expect(await figures()).toBe(`Bugünkü Ziyaretçi 130 Dünkü Ziyaretçi 500 ${money}`);

  makara.sql("insert into site_days values ('2026-03-08', 1, 0, 0)");
  for (const [day, hours] of Object.entries({
    10: { 2: 20, 9: 80, 10: 150, 23: 250 },
    11: { 9: 120, 10: 10 },
  }))
    for (const [hour, visitors] of Object.entries(hours))
      makara.sql("insert into site_hours values (?, ?, ?, 0, 0, 0, 0)", `2026-03-${day}`, hour, visitors);
  expect(await figures()).toBe(
    "Bugünkü Ziyaretçi 130 00:00–10:00 ▲ %20 Bugün 120, dün 100 " +
      `Dünkü Ziyaretçi 500 Tüm gün ▲ %25 Önceki gün 400 ${money}`,
  );
});
