import { readFileSync } from "node:fs";
import { DESKTOP, expect, expectAccessible, hydrated, signIn, test } from "../support/browser.js";
import { MARCH_NOW, MARCH_RANGE, readCsv, seedMarch, tableOf, totalsOf } from "../support/reports.js";

test.use({ settings: { FAKE_NOW: MARCH_NOW, STARTER_GAMES: "0" } });

async function openPeriods(page) {
  if (await page.getByLabel("Başlangıç").isHidden()) await page.locator("main summary").click();
}

async function showRange(page, from, to) {
  await openPeriods(page);
  await page.getByLabel("Başlangıç").fill(from);
  await page.getByLabel("Bitiş").fill(to);
  await page.getByRole("button", { name: "Göster" }).click();
}

const expectTotals = (page, totals) => expect.poll(() => totalsOf(page)).toEqual(totals);
const expectNoSidewaysScroll = async (page) =>
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);

test("the operator reads, narrows and downloads a report", async ({ page, makara }) => {
  await seedMarch(makara);
  await signIn(page);
  await page.getByRole("link", { name: "Raporlar" }).click();
  await expect(page.getByText("Son 30 Gün 19.02.2026 – 20.03.2026")).toBeVisible();

  await showRange(page, "2026-03-10", "2026-03-01");
  await expect(page.getByLabel("Bitiş")).toHaveAccessibleDescription("Bitiş, başlangıçtan önce olamaz");
  await expect(page.getByLabel("Başlangıç")).toHaveValue("2026-03-10");

  await showRange(page, "2026-03-01", "2026-03-10");
  await expectTotals(page, {
    Ziyaretçi: "33",
    Görüntülenme: "51",
    Gösterim: "1.700",
    Tıklama: "28",
    "Tıklama Oranı": "%1,65",
  });
  await expect(page.getByRole("img", { name: "grafiği" })).toHaveAccessibleName(/^Ziyaretçi/);
  await page.getByRole("link", { name: "Tıklama 28" }).click();
  await expect(page.getByRole("img", { name: "grafiği" })).toHaveAccessibleName(/^Tıklama grafiği/);
  expect(await tableOf(page, "Reklamlar")).toEqual([
    ["Kahve Dünyası", "1.500", "25", "%1,67"],
    ["Kitap Kulübü", "200", "3", "%1,50"],
  ]);
  expect(await tableOf(page, "Oyunlar")).toEqual([
    ["Şeker Çılgınlığı", "42", "0"],
    ["Korsan Adası", "9", "55"],
  ]);
  expect((await tableOf(page, "Günler")).slice(0, 2)).toEqual([
    ["10.03.2026", "8", "11", "500", "13"],
    ["09.03.2026", "0", "0", "0", "0"],
  ]);
  const columnAfterTab = async (tab, title = tab) => {
    await page.getByRole("link", { name: tab, exact: true }).click();
    await expect(page.getByRole("table", { name: title })).toBeVisible();
    return (await tableOf(page, title)).map((row) => row[1]);
  };
  expect(await columnAfterTab("Alanlar")).toEqual(["1.200", "300", "200"]);
  expect(await columnAfterTab("Sayılmayanlar")).toEqual(["13", "4"]);
  expect(await columnAfterTab("API", "API (Doğrulanmamış)")).toEqual(["77", "77"]);
  await expect(page.getByRole("table", { name: "Alanlar" })).toBeVisible();
  await columnAfterTab("Reklamlar");
  await expectNoSidewaysScroll(page);

  await page.getByRole("link", { name: "Kitap Kulübü" }).click();
  await expectTotals(page, { Gösterim: "200", Tıklama: "3", "Tıklama Oranı": "%1,50" });
  await openPeriods(page);
  await page.getByLabel("Başlangıç").fill("2026-03-05");
  await page.getByRole("link", { name: "Bu Ay" }).click();
  await expect(page.getByLabel("Bitiş")).toHaveValue("2026-03-20");
  await expect(page.getByLabel("Başlangıç")).toHaveValue("2026-03-01");
  await expect(page.getByRole("heading", { level: 2 })).toContainText("Kitap Kulübü");

  await page.getByRole("link", { name: "Alanlar", exact: true }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "CSV İndir: Alanlar" }).click();
  const rows = readCsv(readFileSync(await (await download).path()));
  expect(rows).toEqual([{ Alan: "Oyun Listesi", Gösterim: "9200", Tıklama: "903" }]);

  await page.getByRole("link", { name: "Düzenle" }).click();
  await page.getByLabel("Reklam Adı").fill("Kitapçı");
  await page.getByRole("button", { name: "Reklamı Güncelle" }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.getByRole("heading", { level: 2 })).toContainText("Kitapçı");
  await expect(page.locator("main summary")).toContainText("Bu Ay");
});

test("the advertiser's link is made, read in a wide window, and revoked", async ({
  page,
  makara,
  browser,
}) => {
  const { coffee } = await seedMarch(makara);
  await signIn(page);
  await page.goto("/admin/dashboard?adFilter=active");
  await page.getByRole("link", { name: `Reklamveren bağlantısı: ${coffee.name}` }).click();
  await page.getByRole("button", { name: "Bağlantı Oluştur" }).click();
  const link = await page.getByRole("textbox", { name: "Bağlantı" }).inputValue();

  const advertiser = await browser.newPage({ ...DESKTOP, javaScriptEnabled: false });
  const referers = [];
  advertiser.on("request", (request) => referers.push(request.headers().referer ?? ""));
  await advertiser.goto(link);
  await expect(advertiser.getByRole("heading", { level: 1 })).toHaveText("Kahve Dünyası");
  await showRange(advertiser, "2026-03-01", "2026-03-10");
  await expectTotals(advertiser, { Gösterim: "1.500", Tıklama: "25", "Tıklama Oranı": "%1,67" });
  expect(await tableOf(advertiser, "API (Doğrulanmamış)")).toEqual([["Toplam", "77", "6"]]);
  expect(referers.filter((referer) => referer.includes("/rapor/"))).toEqual([]);

  await page.getByRole("link", { name: "Bağlantıyı İptal Et" }).click();
  await page.getByRole("button", { name: "Bağlantıyı İptal Et" }).click();
  await expect(page.getByText("Bağlantı iptal edildi")).toBeVisible();
  await expect(page).toHaveURL("/admin/dashboard?adFilter=active");
  await openPeriods(advertiser);
  await advertiser.getByRole("link", { name: "Son 7 Gün" }).click();
  await expect(advertiser.getByRole("heading", { level: 1 })).toHaveText("Rapor bulunamadı");
  await advertiser.close();
});

test("a chart tells the day under the finger, the link is copied, and axe finds nothing", async ({
  page,
  makara,
  context,
}) => {
  const { coffee } = await seedMarch(makara);
  await signIn(page);
  await page.goto(`/admin/reports?${MARCH_RANGE}&chart=impressions`);
  await hydrated(page);
  const card = page.getByRole("region", { name: "Toplamlar" });
  await expect(card).toContainText("En yüksek, 01.03.2026: 1.200");
  const { width } = await card.getByRole("img").boundingBox();
  await card.getByRole("img").tap({ position: { x: width - 5, y: 40 } });
  await expect(card).toContainText("10.03.2026: 500");
  await expectAccessible(page);

  await showRange(page, "2020-01-01", "2026-03-10");
  await expect(page.getByLabel("Başlangıç")).toHaveAccessibleDescription(/en fazla 731 gün/);
  await expectAccessible(page);

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`/admin/dashboard/campaigns/share/${coffee._id}`);
  await hydrated(page);
  await page.getByRole("button", { name: "Bağlantı Oluştur" }).click();
  await expect(page.getByRole("textbox", { name: "Bağlantı" })).toBeFocused();
  await page.getByRole("button", { name: "Kopyala" }).click();
  await expect(page.getByText("Bağlantı kopyalandı.")).toBeVisible();
  await expectAccessible(page);

  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Kahve Dünyası");
  await expectAccessible(page);
  await page.setViewportSize({ width: 320, height: 600 });
  await expectNoSidewaysScroll(page);
});

test("a busy site's report opens on its totals and chart, and is at most four screens long", async ({
  page,
  makara,
}) => {
  for (let number = 1; number <= 9; number++) {
    await makara.addAd({ name: `Kahve Durağı Sonbahar ${number}` });
    await makara.addGame({ title: `Şeker Çılgınlığı Megaways ${number}` });
  }
  makara.sql(`insert into site_days with recursive back(n) as (select 0 union all select n + 1 from back where n < 70)
    select date('2026-03-20', -n || ' days'), 9000 - n, 20000, 0 from back`);
  makara.sql("insert into ad_days select day, id, 'home', visitors * seq, 90 from site_days, ads");
  makara.sql("insert into game_days select day, id, visitors / seq, 0 from site_days, games");
  makara.sql("insert into audience_days select day, 'source', id, visitors / seq, 9 from site_days, games");
  makara.sql("insert into audience_days select day, 'gate', '', 900, 0 from site_days");
  await page.setViewportSize({ width: 390, height: 664 });
  await signIn(page);
  await page.goto("/admin/reports");
  await hydrated(page);
  for (const part of [
    page.getByText("Son 5 dakikada 0 ziyaretçi"),
    page.locator("summary", { hasText: "Son 30 Gün" }),
    page.getByRole("region", { name: "Toplamlar" }),
  ])
    await expect(part).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThanOrEqual(4 * 664);
  await expectAccessible(page);

  await page.getByRole("region", { name: "Oyunlar" }).getByRole("link", { name: "Tümü (9)" }).click();
  await page.getByRole("searchbox").fill("CILGINLIGI megaways 9");
  await expect
    .poll(() => tableOf(page, "Oyunlar"))
    .toEqual([
      ["Şeker Çılgınlığı Megaways 9", expect.any(String), expect.stringMatching(/^Aynı[\d.]+ → [\d.]+$/)],
    ]);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Şeker Çılgınlığı Megaways 9" }).click();
  await expect(page.getByRole("img", { name: "Görüntülenme grafiği" })).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
});
