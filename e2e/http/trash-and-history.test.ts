import { afterAll, beforeAll, expect, test } from "vitest";
import { scratchFolders } from "../support/folders.js";
import { ADMIN, startMakara } from "../support/makara.js";
import { openDashboard } from "../support/panel.js";

const scratch = scratchFolders();
let makara, dashboard;
beforeAll(async () => {
  makara = await startMakara({ env: { STARTER_GAMES: "0", TRUST_PROXY: "1" }, now: "2027-03-01T10:00:00Z" });
  dashboard = await openDashboard(makara);
});
afterAll(() => makara.stop());

const recover = (kind, id) => dashboard.post("/admin/trash", { kind, id });
const history = async (query = "") =>
  (await dashboard.get(`/admin/history${query}`)).words.replace(/ +/g, " ");
const status = async (path) => (await makara.call("GET", path)).status;

test("a deleted game is gone for visitors and frees its title, and comes back as and where it was", async () => {
  const { _id } = await makara.addGame({ title: "Korsan", isFavorite: true, description: "Metin" });
  await makara.addGame({ title: "Sonraki" });
  await makara.call("POST", `/tally?game=${_id}`);
  const before = (await makara.call("GET", "/api/games")).body;
  await makara.admin("DELETE", `/api/games/${_id}`);
  expect([await status(`/game/${_id}`), (await makara.admin("GET", `/api/games/${_id}`)).status]).toEqual([
    404, 404,
  ]);

  const twin = await makara.addGame({ title: "KORSAN" });
  expect((await recover("game", _id)).words).toContain('"Korsan" adını artık başka bir oyun kullanıyor');
  await makara.admin("DELETE", `/api/games/${twin._id}`);
  expect((await dashboard.follow(await recover("game", _id))).words).toContain('"Korsan" geri alındı');
  expect((await makara.call("GET", "/api/games")).body).toEqual(before);
  expect((await dashboard.get("/admin/reports.csv?table=games")).text).toContain("\nKorsan;1;0");
  expect((await recover("game", _id)).words).toContain("Artık çöp kutusunda değil");
});

test("so does an ad, with its picture, counts and link, which history never holds", async () => {
  const { _id } = await makara.addAd();
  await makara.call("POST", `/tally?ad=${_id}&slot=home`);
  const [link] = /\/rapor\/\w+/.exec(
    (await dashboard.follow(await dashboard.post(`/campaigns/share/${_id}`))).text,
  );
  const before = (await makara.admin("GET", "/api/ads")).body;
  await makara.admin("DELETE", `/api/ads/${_id}`);
  expect([await status(link), (await makara.call("GET", "/")).text.includes(_id)]).toEqual([404, false]);
  await recover("ad", _id);
  expect([await status(link), (await makara.call("GET", "/")).text.includes(_id)]).toEqual([200, true]);
  expect((await makara.admin("GET", "/api/ads")).body).toEqual(before);

  const recorded = JSON.stringify(makara.sql("select * from history, history_items"));
  for (const secret of [link.slice(-64), ADMIN.password, "scrypt"]) expect(recorded).not.toContain(secret);
});

test("emptying the trash leaves what was deleted after the question was asked", async () => {
  const [, upTo] = /name="upTo" value="(\d+)/.exec((await dashboard.get("/admin/trash/empty")).text);
  await makara.admin("DELETE", `/api/ads/${(await makara.addAd({ name: "Son anda" }))._id}`);
  const { words } = await dashboard.follow(await dashboard.post("/admin/trash/empty", { upTo }));
  expect(words).toMatch(/Son anda.*30 gün kaldı.*Toplam 1 öğe.*1 öğe kalıcı olarak silindi/);
});

test("history gives old and new values in the panel's words, by item, name and person", async () => {
  const { _id } = await makara.addAd({ name: "<b>Çay</b>" });
  await makara.admin("PUT", `/api/ads/${_id}`, {
    adType: "square",
    isActive: false,
    endsAt: "2027-03-20T21:00:00Z",
    maxImpressions: 10_000,
  });
  const change =
    "admin API 01.03.2027 13:00 Reklam &lt;b&gt;Çay&lt;/b&gt; değiştirildi Türü Yatay → Kare Aktif Evet → Hayır Bitiş (boş) → 20.03.2027 Gösterim Sınırı (boş) → 10.000";
  for (const query of [`?item=${_id}`, "?q=CAY", "?q=çay&person=@admin"]) {
    expect(await history(query)).toContain(change);
    expect(await history(query)).toContain("Toplam 2 kayıt");
  }
  expect(await history("?q=çay&person=command")).toContain("Buna uyan bir değişiklik yok");
});

test("the panel names what an https site can't show", async () => {
  await makara.addGame({ title: "Eski Sunucu", iframeUrl: "http://games.example/a" });
  await makara.addAd({ imageUrl: "http://ads.example/a.png" });
  const headers = { Cookie: await makara.signIn() };
  const onHttps = await makara.call("GET", "/admin/dashboard", undefined, {
    ...headers,
    "X-Forwarded-Proto": "https",
  });
  expect(onHttps.text).toMatch(/oyun ve resimleri engeller.*Eski Sunucu.*http:\/\/ resim engellenir/s);
  expect((await dashboard.get()).words).not.toContain("engelle");
});

test("'Bugün' on a page from before midnight opens the new day", async () => {
  await makara.setClock("2027-03-01T20:59:00Z");
  const [, link] = /href="([^"]*)"[^>]*>Bugün/.exec((await dashboard.get("/admin/reports")).text);
  await makara.setClock("2027-03-01T21:01:00Z");
  expect((await dashboard.get(link)).words).toMatch(/Bugün\s+02.03.2027/);
});

test("the trash is kept 30 days, and history a year", async () => {
  const folder = scratch();
  const first = await startMakara({ folder, now: "2027-03-01T10:00:00Z" });
  await first.admin("DELETE", `/api/ads/${(await first.addAd())._id}`);
  await first.stop();
  for (const [now, kept] of [
    ["2027-03-31T09:00:00Z", { trash: 1, history: 2 }],
    ["2027-03-31T11:00:00Z", { trash: 0, history: 2 }],
    ["2028-03-01T11:00:00Z", { trash: 0, history: 0 }],
  ]) {
    // A server does its chores as it starts, and finishes them before it stops.
    await (await startMakara({ folder, now })).stop();
    expect(
      first.sql(
        "select (select count(*) from trash) as trash, count(*) as history from history_items where kind = 'ad'",
      ),
    ).toEqual([kept]);
  }
});

test("the trash is searched, and gives back a selection, all that match or a whole deletion", async () => {
  await dashboard.post("/admin/trash/empty", { upTo: Date.parse("2099-01-01") });
  const games = [];
  for (let number = 1; number <= 25; number++) games.push(await makara.addGame({ title: `Işık ${number}` }));
  await dashboard.post(`/games/delete?${games.map(({ _id }) => `id=${_id}`).join("&")}`);
  const ad = await makara.addAd({ name: "Işıklı Afiş" });
  await makara.admin("DELETE", `/api/ads/${ad._id}`);
  const trash = async (query = "") => (await dashboard.get(`/admin/trash${query}`)).words;
  const after = async (query, fields) =>
    (await dashboard.follow(await dashboard.post(`/admin/trash${query}`, fields))).words;

  expect(await trash()).toMatch(/Işıklı Afiş.*25 oyun birlikte silindi +Tümünü Geri Al.*Toplam 26 öğe/);
  expect(await trash("?q=ISIK+2")).toContain("Toplam 7 öğe");
  expect(await trash("?q=yok")).toContain("buna uyan bir şey yok");
  expect(await after("", { id: [ad._id, games[0]._id] })).toMatch(/Toplam 24 öğe.*2 öğe geri alındı/);
  expect((await dashboard.post("/admin/trash?q=isik+2", { all: 6 })).words).toContain(
    "artık 7 öğe eşleşiyor",
  );
  expect(await after("?q=isik+2", { all: 7 })).toMatch(/buna uyan bir şey yok.*7 oyun geri alındı/);
  const [, deletion] = /<button(?=[^>]*name="deletion")[^>]* value="(\w+)"/.exec(
    (await dashboard.get("/admin/trash")).text,
  );
  expect(await after("", { deletion })).toMatch(/Çöp kutusu boş.*17 oyun geri alındı/);
});

test("history shows pictures as pictures, and categories by their names", async () => {
  const { _id } = await makara.addGame({ title: "Resimli", coverUrl: "/uploads/0123456789abcdef.webp" });
  await makara.admin("PUT", `/api/games/${_id}`, { categories: ["dusen-semboller", "seker"] });
  const { text, words } = await dashboard.get(`/admin/history?item=${_id}`);
  expect(words).toContain("Düşen Semboller, Şeker");
  expect([text.includes('<img src="/uploads/0123456789abcdef.webp"'), words.includes("/uploads/")]).toEqual([
    true,
    false,
  ]);
});
