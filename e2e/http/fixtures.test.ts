// Data that a released Makara wrote. Every later release has to open it, so the fixtures never change.
import { hash } from "node:crypto";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { DATABASE, scratchFolders, withDatabase } from "../support/folders.js";
import { runMakara, startMakara } from "../support/makara.js";
import { openDashboard, wordsOf, WRITER } from "../support/panel.js";
import { readCsv } from "../support/reports.js";

const FIXTURES = join(import.meta.dirname, "../fixtures");
/** When they were made, so that their ads are running. */
const THEN = "2026-03-10T12:00:00Z";
const DAYS = "from=2026-03-09&to=2026-03-10";

/** What else each format's own release answered, beside the fixture's answers.json. */
const ANSWERS = {
  "format-1": {
    ads: ["09.03.2026", "10.03.2026"].flatMap((day) => [
      [day, "Kahve", "API (doğrulanmamış)", "0", "0", "", "1", "0"],
      [day, "Kahve", "Oyun üstü", "1", "1", "100", "0", "0"],
      [day, "Kahve", "Ana sayfa üstü", "1", "0", "0", "0", "0"],
    ]),
    days: [
      ["09.03.2026", "1", "3", "0", "2", "1", "50", "1", "0"],
      ["10.03.2026", "1", "3", "0", "2", "1", "50", "1", "0"],
    ],
    games: [
      ["Şeker Çılgınlığı", "4", "0"],
      ["Silinen Oyun (silindi)", "2", "0"],
    ],
    pages: {
      "/": "Eski Makara",
      "/iletisim": "Bize yazın",
      "/rapor/be5f2020d53f7c483f81b8b9eefe073e4238a00b9512b0069174b242f6d995b8": "Kahve",
      [`/admin/reports?${DAYS}&tabs=leftOut`]: "bağlantı önizlemesi 2 ",
    },
    pictures: ["/uploads/c412c2fd5450c545.webp", "/images/seker-cilginligi.webp"],
  },
  "format-2": {
    ads: ["09.03.2026", "10.03.2026"].map((day) => [
      day,
      "Kahve",
      "Ana sayfa üstü",
      "1",
      "1",
      "100",
      "0",
      "0",
    ]),
    days: ["09.03.2026", "10.03.2026"].map((day) => [day, "1", "2", "0", "1", "1", "100", "0", "0"]),
    games: [
      ["Şeker Çılgınlığı", "2", "0"],
      ["Silinen Oyun (silindi)", "2", "0"],
    ],
    source: [["Google", "2", "2"]],
    campaign: [["mart", "2", "2"]],
    search: [["tatlı", "2"]],
    emptySearch: [["dede", "2"]],
    missing: [["/eski", "2"]],
    pages: {
      "/": "Hoş geldiniz",
      "/kategori/editorun-secimi": "Seçtiklerimiz.",
      "/rapor/d6ac23b5f8ef74b47b6097897b712ed5507e19dc6d9c0166709d5f30bd75bc50": "Bahar",
      "/admin/games/addresses": "/category/secim",
      "/admin/history": "#e11d48",
      "/admin/trash": "Silinen Oyun",
      "/admin/settings/accounts": "Ayşe",
    },
    pictures: ["/uploads/d97cfca4f074b9f7.webp", "/uploads/f6a5719f8263c129.webp"],
  },
};
// Format 2's site, after more was added to it.
ANSWERS["format-3"] = {
  ...ANSWERS["format-2"],
  pages: {
    ...ANSWERS["format-2"].pages,
    "/yazi/rtp-nedir": "geri dönen",
    "/gizlilik": "Telegram",
    "/admin/games/addresses": "/rtp-nedir",
    "/admin/campaigns": "Nisan Sponsoru",
    "/admin/settings/accounts": "İki adımlı",
  },
  logins: [
    [{ username: "mert", password: "mertin-sifresi" }, 401],
    [{ username: "mert", password: "mertin-sifresi", code: "wxd3-xab6-ds7t" }, 200],
  ],
};
// Format 3's site, after more was added to it and a visitor came from Instagram.
const RENEWED_AD = "Kahve (Bahar, 01.03.2026)";
ANSWERS["format-4"] = {
  ...ANSWERS["format-3"],
  ads: [
    ["09.03.2026", RENEWED_AD, "Ana sayfa üstü", "1", "1", "100", "0", "0"],
    ["10.03.2026", RENEWED_AD, "Oyun üstü", "1", "0", "0", "0", "0"],
    ["10.03.2026", RENEWED_AD, "Ana sayfa üstü", "1", "1", "100", "0", "0"],
  ],
  days: [
    ["09.03.2026", "1", "2", "0", "1", "1", "100", "0", "0"],
    ["10.03.2026", "2", "3", "0", "2", "1", "50", "0", "0"],
  ],
  games: [
    ["Şeker Çılgınlığı", "3", "0"],
    ["Silinen Oyun (silindi)", "2", "0"],
  ],
  source: [
    ["Google", "2", "2"],
    ["Instagram", "1", "1"],
  ],
  pages: {
    ...ANSWERS["format-3"].pages,
    "/saglayici/seker-studyo": "Şeker Stüdyo Slotları",
    "/yazi/hakkimizda": "Eski siteden geldik.",
    "/reklam-ver": "Bize reklam verin.",
    "/admin/campaigns": "Bahar Devam",
    "/admin/dashboard": "0,42 TL",
    "/admin/history": "deneme-modeli",
  },
  logins: [...ANSWERS["format-3"].logins, [WRITER, 200]],
};
const scratch = scratchFolders();

describe.each(readdirSync(FIXTURES))("%s", (name) => {
  const fixture = join(FIXTURES, name);

  // Opening the fixture itself would leave SQLite's side files in the checkout.
  function copyOfSite() {
    const folder = scratch();
    cpSync(join(fixture, "site"), folder, { recursive: true });
    return folder;
  }

  async function expectWhole(folder) {
    const makara = await startMakara({ folder, now: THEN });
    onTestFinished(() => makara.stop());
    for (const [path, data] of Object.entries(
      JSON.parse(readFileSync(join(fixture, "answers.json"), "utf8")),
    ))
      expect((await makara.admin("GET", path)).body.data).toMatchObject(data);

    const { pages, pictures, logins = [], ...reports } = ANSWERS[name];
    for (const [login, status] of logins)
      expect((await makara.call("POST", "/api/auth/login", login)).status).toBe(status);
    const headers = { Cookie: await makara.signIn() };
    const get = async (path) => (await makara.call("GET", path, undefined, headers)).text;
    for (const [table, rows] of Object.entries(reports))
      expect(readCsv(await get(`/admin/reports.csv?${DAYS}&table=${table}`)).map(Object.values)).toEqual(
        rows,
      );
    for (const [path, words] of Object.entries(pages)) expect(wordsOf(await get(path))).toContain(words);
    for (const path of pictures) {
      const stored = readFileSync(join(fixture, "site/uploads", path.replace("/uploads", "")));
      expect(Buffer.from(await (await fetch(makara.url + path)).arrayBuffer())).toEqual(stored);
    }
  }

  test("its database opens whole", () => expectWhole(copyOfSite()));

  test("its backup restores whole", async () => {
    const folder = scratch();
    expect((await runMakara(["restore", join(fixture, "backup.tar.gz")], { folder })).stderr).toBe("");
    await expectWhole(folder);
  });
});

test("a token that format 1 stored still works after the upgrade", async () => {
  const folder = scratch();
  cpSync(join(FIXTURES, "format-1/site"), folder, { recursive: true });
  withDatabase(join(folder, DATABASE), (database) =>
    database
      .prepare("insert into sessions values (?, 'bearer', ?)")
      .run(hash("sha256", "old"), Date.parse(THEN) + 60_000),
  );
  const makara = await startMakara({ folder, now: THEN });
  onTestFinished(() => makara.stop());
  expect((await makara.call("GET", "/api/stats", undefined, { Authorization: "Bearer old" })).status).toBe(
    200,
  );
});

test("what format 1 counted through the API is known as unverified after the upgrade", async () => {
  const folder = scratch();
  cpSync(join(FIXTURES, "format-1/site"), folder, { recursive: true });
  const makara = await startMakara({ folder, now: THEN });
  onTestFinished(() => makara.stop());
  const { data } = (await makara.admin("GET", "/api/ads")).body;
  expect(data.find(({ name }) => name === "Kahve")).toMatchObject({
    impressions: 6,
    apiImpressions: 2,
    campaignId: null,
  });
  // Nor is it a new site.
  expect((await (await openDashboard(makara)).get()).words).not.toContain("Açılış Listesi");
});

test("a catalogue game that format 1 stored gets its facts once, and nothing else of it changes", async () => {
  const folder = scratch();
  cpSync(join(FIXTURES, "format-1/site"), folder, { recursive: true });
  const before = withDatabase(join(folder, DATABASE), (database) =>
    database
      .prepare(
        "update games set iframe_url = 'https://a.example/gs2c/openGame.do?gameSymbol=vs20fruitsw' where title = 'Şeker Çılgınlığı' returning *",
      )
      .get(),
  );
  const first = await startMakara({ folder, now: THEN });
  expect(first.sql("select * from games where id = ?", before.id)).toMatchObject([{ ...before, reels: 6 }]);
  const { categories } = (await first.call("GET", `/api/games/${before.id}`)).body.data;
  expect(categories).toEqual(["dusen-semboller", "meyve", "seker"]);
  await first.admin("PUT", `/api/games/${before.id}`, { reels: null });
  await first.stop();

  const second = await startMakara({ folder, now: THEN });
  onTestFinished(() => second.stop());
  expect((await second.call("GET", `/api/games/${before.id}`)).body.data.reels).toBeNull();
});

/** Starts on a copy of format 2's site, after statements that put in it what that release could have stored. */
async function upgradeFormat2(statements) {
  const folder = scratch();
  cpSync(join(FIXTURES, "format-2/site"), folder, { recursive: true });
  withDatabase(join(folder, DATABASE), (database) => database.exec(statements));
  const makara = await startMakara({ folder, now: THEN });
  onTestFinished(() => makara.stop());
  const gameOf = async (id) => (await makara.admin("GET", `/api/games/${id}`)).body.data;
  const leadsTo = async (path) => (await makara.call("GET", path)).headers.get("Location");
  return { makara, gameOf, leadsTo };
}

test("a game in format 2's trash comes back whole after the upgrade", async () => {
  const { makara, gameOf, leadsTo } = await upgradeFormat2(`update trash set row = json_set(row,
    '$.categories', 'meyve' || char(10) || 'seker', '$.old_addresses', '/a"b' || char(10) || '/silinen',
    '$.article', '## Başlık', '$.nicknames', 'eski', '$.rtp', 96.5, '$.is_favorite', 1)`);
  expect([await gameOf("silinen-oyun"), await leadsTo("/silinen")]).toEqual([undefined, null]);
  await (await openDashboard(makara)).post("/admin/trash", { id: "silinen-oyun" });
  expect(await gameOf("silinen-oyun")).toMatchObject({
    title: "Silinen Oyun",
    iframeUrl: "https://games.example/play?dil=tr",
    categories: ["meyve", "seker"],
    oldAddresses: ['/a"b', "/silinen"],
    article: "## Başlık",
    nicknames: ["eski"],
    rtp: 96.5,
    isFavorite: true,
  });
  expect(await leadsTo("/silinen")).toBe("/game/silinen-oyun");
});

test("an old address that format 2 had on two games goes on leading where it led", async () => {
  const { gameOf, leadsTo } = await upgradeFormat2(`insert into games
    (id, batch, title, title_key, is_favorite, is_hidden, created_at, updated_at, cover_url, iframe_url, description,
    old_addresses) values ('ikiz', 3, 'İkiz', 'ikiz', 0, 0, 1, 1, '/images/a.webp', 'https://a.example', '',
    '/seker-demo-oyna' || char(10) || '/category/secim')`);
  expect([await leadsTo("/seker-demo-oyna"), await leadsTo("/category/secim")]).toEqual([
    "/game/ikiz",
    "/kategori/editorun-secimi",
  ]);
  expect((await gameOf("seker-cilginligi")).oldAddresses).toEqual([]);
});

test.each([
  ["is finished", 1773046802486, "Dosyadan"],
  ["leaves a game that was edited after it alone", 1, "Işıl ışıl bir demo."],
])("an import that format 2 had accepted %s", async (_, storedAt, description) => {
  const work = {
    categories: [],
    additions: [],
    changes: [{ id: "seker-cilginligi", fields: { description: "Dosyadan" } }],
  };
  const { makara, gameOf } = await upgradeFormat2(`insert into import_steps values
    (1, 'a', 1, ${storedAt}, '{"via":"command","task":{"id":"a","kind":"import"}}', 3, '${JSON.stringify(work)}')`);
  await expect.poll(() => makara.sql("select * from import_steps")).toEqual([]);
  expect((await gameOf("seker-cilginligi")).description).toBe(description);
});

test("format 2's old addresses all lead where they led, though they are now spelled and compared otherwise", async () => {
  const { makara, gameOf, leadsTo } = await upgradeFormat2(`
    update games set old_addresses = '/şık' || char(10) || '/ara?ad=7+7' where id = 'seker-cilginligi';
    update categories set old_addresses = '/sık' || char(10) || '/yazilar' where slug = 'editorun-secimi'`);
  const [game, category] = ["/game/seker-cilginligi", "/kategori/editorun-secimi"];
  expect(await Promise.all(["/şık", "/ara?ad=7%2B7", "/sık", "/yazilar"].map(leadsTo))).toEqual([
    game,
    game,
    category,
    category,
  ]);
  expect((await gameOf("seker-cilginligi")).oldAddresses).toEqual(["/şık", "/ara?ad=7%2B7"]);
  await makara.admin("POST", "/api/pages", { title: "İlk" });
  expect(await leadsTo("/yazilar")).toBeNull();
});

test("the months that format 2 had earned keep their figures, whatever is edited after the upgrade", async () => {
  const { makara } = await upgradeFormat2(`
    delete from campaign_days;
    update campaigns set price = 999, deleted_at = 1;
    insert into campaigns (id, name, advertiser, starts_at, ends_at, slots, goal_impressions, price, is_paused, impressions, created_at)
    values ('goal', 'A', 'A', 1769806800000, 1770152400000, 'home', 30, 3000, 0, 40, 1),
      ('flat', 'B', 'B', 1769893200000, 1770238800000, 'home', null, 400, 0, 40, 1);
    insert into campaign_days select campaigns.id, value, 'ad', 'home', 10, 0
    from campaigns, json_each('["2026-01-31", "2026-02-01", "2026-02-02", "2026-02-05"]')`);
  await makara.admin("PUT", "/api/campaigns/flat", { price: 1 });
  await makara.admin("DELETE", "/api/campaigns/goal");
  const { words } = await (await openDashboard(makara)).get("/admin/campaigns");
  expect(words).toContain("Şubat 2026 2.200,00 TL Ocak 2026 1.100,00 TL");
});
