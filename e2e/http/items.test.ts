// What games, categories, pages, ads and campaigns have in common, through the panel.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, onTestFinished, test } from "vitest";
import { AD_FIELDS } from "~/features/ads/ad";
import { CAMPAIGN_FIELDS } from "~/features/ads/campaigns/campaign";
import { CATEGORY_FIELDS } from "~/features/games/categories/category";
import { GAME_FIELDS } from "~/features/games/game";
import { PAGE_FIELDS } from "~/features/pages/page";
import { runMakara, startMakara } from "../support/makara.js";
import { openDashboard, wordsOf } from "../support/panel.js";

const CAMPAIGN = {
  name: "Bahar",
  advertiser: "Kahveci",
  startsAt: "2040-01-01T00:00:00Z",
  endsAt: "2040-02-01T00:00:00Z",
  slots: ["home"],
};

async function start() {
  const makara = await startMakara({ env: { STARTER_GAMES: "0" } });
  onTestFinished(() => makara.stop());
  const panel = await openDashboard(makara);
  const said = async (path, fields) => (await panel.follow(await panel.post(path, fields))).words;
  const addPage = async (fields) => (await makara.admin("POST", "/api/pages", fields)).body.data;
  return { makara, panel, said, addPage };
}

test("each declared field has a control in its dialog, or a save would clear it", async () => {
  const { makara, panel } = await start();
  await makara.admin("POST", "/api/campaigns", CAMPAIGN);
  for (const [path, fields, elsewhere = []] of [
    ["/admin/games/new?draft=1", GAME_FIELDS],
    ["/admin/games/categories/new", CATEGORY_FIELDS],
    ["/admin/pages/new", PAGE_FIELDS],
    ["/campaigns/new", AD_FIELDS],
    ["/admin/campaigns/new", CAMPAIGN_FIELDS, ["isPaused"]],
  ]) {
    const [dialog] = /<dialog.*<\/dialog>/s.exec((await panel.get(path)).text);
    expect(Object.keys(fields).filter((name) => !dialog.includes(` name="${name}"`))).toEqual(elsewhere);
  }
});

test("no declaration is in the scripts of a visitor's pages", async () => {
  const { makara, addPage } = await start();
  await makara.addGame({ title: "Nar" });
  await addPage({ title: "RTP" });
  const pages = await Promise.all(
    ["/", "/game/nar", "/yazi/rtp", "/yazilar"].map((path) => makara.call("GET", path)),
  );
  const files = new Set(pages.flatMap(({ text }) => text.match(/\/assets\/[\w-]+\.js/g)));
  const read = (file) => readFileSync(join(import.meta.dirname, "../../build/client", file), "utf8");
  const code = [...files].map(read).join();
  expect(code).toContain("Oyun ara...");
  for (const word of ["invalidates", "is_hidden", "max_impressions", "SEO Başlığı"])
    expect(code.includes(word), word).toBe(false);
});

test("a page doesn't come back into a full footer", async () => {
  const { makara, panel, said, addPage } = await start();
  await addPage({ title: "İlk", inFooter: true });
  await makara.admin("DELETE", "/api/pages/ilk");
  for (let number = 1; number <= 12; number++) await addPage({ title: `Yazı ${number}`, inFooter: true });
  const links = async () => (await makara.call("GET", "/gizlilik")).text.match(/href="\/yazi\//g).length;
  expect((await panel.post("/admin/trash", { id: "yazi/ilk" })).words).toContain(
    'Geri alınamadı: "İlk": Alt bilgide en fazla 12 yazı olabilir',
  );
  expect(await links()).toBe(12);
  await makara.admin("PUT", "/api/pages/yazi-1", { inFooter: false });
  expect(await said("/admin/trash", { id: "yazi/ilk" })).toContain('"İlk" geri alındı');
  expect(await links()).toBe(12);
});

test.each([
  ["yazı", "/admin/pages", { title: "Nar" }, "Yazı eklendi"],
  ["kategori", "/admin/games/categories", { name: "Nar" }, "Kategori listenin sonuna eklendi"],
])("a form that is sent again after its %s was deleted says so", async (noun, screen, fields, added) => {
  const { panel, said } = await start();
  const send = () => said(`${screen}/new`, { ...fields, formId: "bir" });
  expect([await send(), await send()]).toEqual(Array(2).fill(expect.stringContaining(added)));
  await panel.post(`${screen}/delete/nar`);
  expect(await send()).toContain(`eklediği ${noun} sonradan silinmiş. Yeniden eklenmedi.`);
});

test("'Tümünü Geri Al' brings back all but the game whose title is taken, and names that", async () => {
  const { makara, panel, said } = await start();
  for (const title of ["Nar", "Ayva", "Kiraz"]) await makara.addGame({ title });
  await panel.post("/games/delete?id=nar&id=ayva&id=kiraz");
  await makara.addGame({ title: "AYVA" });
  const [{ deletion }] = makara.sql("select deletion from trash");
  expect(await said("/admin/trash", { deletion })).toMatch(
    /Toplam 1 öğe.*2 oyun geri alındı\. Biri çöp kutusunda kaldı: "Ayva" adını artık başka bir oyun kullanıyor/,
  );
  const { data } = (await makara.call("GET", "/api/games")).body;
  expect(data.map(({ title }) => title)).toEqual(["AYVA", "Kiraz", "Nar"]);
});

test("a purged game keeps its title and nothing else that was written of it", async () => {
  const { makara, panel } = await start();
  await makara.addGame({ title: "Nar", seoTitle: "Başlık", seoDescription: "Açıklama", rtp: 96 });
  await makara.admin("DELETE", "/api/games/nar");
  await panel.post("/admin/trash/empty");
  expect(makara.sql("select title, iframe_url, seo_title, seo_description, rtp from games")).toEqual([
    { title: "Nar", iframe_url: "", seo_title: "", seo_description: "", rtp: null },
  ]);
});

/** As an import of a large site leaves them. */
const giveAddresses = (makara, kind, id, count) =>
  makara.sql(
    `with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < ${count})
    insert into old_addresses (address, key, kind, item_id) select '/e-' || n, '/e-' || n, ?, ? from numbers`,
    kind,
    id,
  );

test("history names only the old address that came or went, and a page past its limit can lose some", async () => {
  const { makara, panel, said } = await start();
  const screen = "/admin/games/addresses";
  const recorded = () =>
    makara.sql("select fields from history_items where kind = 'address'").map(({ fields }) => fields);
  giveAddresses(makara, "fixed", "home", 4999);
  expect(await said(screen, { oldAddresses: "/Son/", target: "Ana Sayfa" })).toContain("Toplam 5.000 adres");
  expect((await panel.post(screen, { oldAddresses: "/fazla", target: "Ana Sayfa" })).words).toContain(
    "en fazla 5000 tane olabilir",
  );
  makara.sql(
    "insert into old_addresses (address, key, kind, item_id) values ('/f', '/f', 'fixed', 'home'), ('/g', '/g', 'fixed', 'home')",
  );
  expect(await said(screen, { remove: "/e-7" })).toContain("Toplam 5.001 adres");
  expect((await makara.call("GET", "/e-7")).status).toBe(404);
  expect(recorded()).toEqual([
    '[{"name":"addedAddresses","to":["/son"]}]',
    '[{"name":"removedAddresses","to":["/e-7"]}]',
  ]);
});

test("a dialog takes a list of old addresses that is past its limit, as long as it doesn't grow", async () => {
  const { makara, panel } = await start();
  giveAddresses(makara, "category", "seker", 60);
  const save = (count) =>
    panel.save("/admin/games/categories/edit/seker", {
      oldAddresses: Array.from({ length: count }, (_, index) => `/e-${index + 1}`).join("\n"),
    });
  expect([(await save(61)).status, (await save(59)).status]).toEqual([400, 303]);
  expect(makara.sql("select count(*) as count from old_addresses")).toEqual([{ count: 59 }]);
});

test("'Eski Adresler' is paged in order, and searched by address and by the page's name", async () => {
  const { makara, panel, addPage } = await start();
  giveAddresses(makara, "fixed", "contact", 120);
  await makara.addGame({ title: "Işıklı Kale", oldAddresses: ["/kale"] });
  await addPage({ title: "Işık Nedir", oldAddresses: ["/şey"] });
  const listed = async (query) =>
    (await panel.get(`/admin/games/addresses?${query}`)).words.match(/\/\S+(?= →)/g);
  const pages = await Promise.all([1, 2, 3, 99].map((page) => listed(`page=${page}`)));
  expect(pages.map(({ length }) => length)).toEqual([50, 50, 22, 22]);
  const all = pages.slice(0, 3).flat();
  expect([new Set(all).size, all]).toEqual([122, all.toSorted()]);
  expect([await listed("q=ISIK"), await listed("q=sey"), await listed("q=e-120")]).toEqual([
    ["/kale", "/şey"],
    ["/şey"],
    ["/e-120"],
  ]);
  expect(await listed("q=iletisim&page=3")).toHaveLength(20);
});

test("a game's volatility is in its form, its facts, the API, history, export and import", async () => {
  const { makara, panel } = await start();
  const stored = async () => (await makara.call("GET", "/api/games/sweet-bonanza")).body.data.volatility;
  const facts = async () => wordsOf((await makara.call("GET", "/game/sweet-bonanza")).text);
  await makara.addGame({ title: "Sweet Bonanza" });
  expect([await stored(), (await facts()).includes("Volatilite")]).toEqual([null, false]);

  await panel.save("/games/edit/sweet-bonanza", { volatility: "high" });
  expect([await stored(), await facts()]).toEqual(["high", expect.stringContaining("Volatilite Yüksek")]);
  const put = (volatility) => makara.admin("PUT", "/api/games/sweet-bonanza", { volatility });
  expect((await put("çok")).body.fields).toEqual({
    volatility: "Volatilite şunlardan biri olmalı: Düşük (low), Orta (medium), Yüksek (high)",
  });
  await put("low");
  expect((await panel.get("/admin/history")).words).toMatch(/Volatilite Yüksek +→ +Düşük/);
  const exported = parse((await panel.get("/admin/games.csv")).text, { delimiter: ";", columns: true });
  expect(exported).toMatchObject([{ Volatilite: "Düşük" }]);

  writeFileSync(join(makara.folder, "liste.csv"), "Oyun Adı;VOLATİLİTE\nSweet Bonanza;orta");
  expect((await runMakara(["import", "liste.csv", "--update"], { folder: makara.folder })).code).toBe(0);
  expect(await stored()).toBe("medium");
  await put(null);
  expect(await stored()).toBeNull();
});

test("a game's noindex is in the export, and a file without that column leaves it alone", async () => {
  const { makara, panel } = await start();
  await makara.addGame({ title: "Nar", isNoIndex: true });
  const [exported] = parse((await panel.get("/admin/games.csv")).text, { delimiter: ";", columns: true });
  expect(exported["Arama motorlarına kapalı"]).toBe("Evet");

  async function afterImportOf(list) {
    writeFileSync(join(makara.folder, "liste.csv"), list);
    expect((await runMakara(["import", "liste.csv", "--update"], { folder: makara.folder })).code).toBe(0);
    return makara.sql("select is_no_index from games")[0].is_no_index;
  }
  expect(await afterImportOf("Oyun Adı;Volatilite\nNar;orta")).toBe(1);
  expect(await afterImportOf("Oyun Adı;Arama motorlarına kapalı\nNar;Hayır")).toBe(0);
});
