import { readFileSync } from "node:fs";
import { DESKTOP, expect, expectAccessible, hydrated, signIn, test } from "../support/browser.js";
import { MARCH_NOW, MARCH_RANGE, readCsv, seedMarch, tableOf, totalsOf } from "../support/reports.js";

test.use({ settings: { FAKE_NOW: MARCH_NOW, STARTER_GAMES: "0" } });

async function showRange(page, from, to) {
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
  await expect(page.getByRole("link", { name: "Son 30 gün" })).toHaveAttribute("aria-current", "true");

  await showRange(page, "2026-03-10", "2026-03-01");
  await expect(page.getByLabel("Bitiş")).toHaveAccessibleDescription("Bitiş, başlangıçtan önce olamaz");
  await expect(page.getByLabel("Başlangıç")).toHaveValue("2026-03-10");

  await showRange(page, "2026-03-01", "2026-03-10");
  await expectTotals(page, {
    Ziyaretçi: "33",
    Oynanma: "51",
    Gösterim: "1.700",
    Tıklama: "28",
    "Tıklama oranı": "%1,65",
  });
  await expect(page.getByRole("img", { name: "grafiği" })).toHaveCount(4);
  expect(await tableOf(page, "Reklamlara göre")).toEqual([
    ["Kahve Dünyası", "1.500", "25", "%1,67"],
    ["Kitap Kulübü", "200", "3", "%1,50"],
  ]);
  expect((await tableOf(page, "Alanlara göre")).map((row) => row[1])).toEqual([
    "1.200",
    "300",
    "0",
    "200",
    "0",
    "0",
  ]);
  expect(await tableOf(page, "En çok oynananlar")).toEqual([
    ["Şeker Çılgınlığı", "42", "0"],
    ["Korsan Adası", "9", "55"],
  ]);
  expect((await tableOf(page, "API (doğrulanmamış)"))[0]).toEqual(["Kahve Dünyası", "77", "6"]);
  expect((await tableOf(page, "Sayılmayanlar")).map((row) => row[1])).toEqual(["13", "4"]);
  await page.getByText("Grafiklerdeki sayılar (10 gün)").click();
  expect((await tableOf(page, "Günlere göre")).slice(0, 2)).toEqual([
    ["10.03.2026", "8", "11", "500", "13", "%2,60"],
    ["09.03.2026", "0", "0", "0", "0", "–"],
  ]);
  await expectNoSidewaysScroll(page);

  await page.getByRole("link", { name: "Kitap Kulübü" }).click();
  await expectTotals(page, { Gösterim: "200", Tıklama: "3", "Tıklama oranı": "%1,50" });
  await page.getByLabel("Başlangıç").fill("2026-03-05");
  await page.getByRole("link", { name: "Bu ay" }).click();
  await expect(page.getByLabel("Bitiş")).toHaveValue("2026-03-20");
  await expect(page.getByLabel("Başlangıç")).toHaveValue("2026-03-01");
  await expect(page.getByRole("combobox").locator(":checked")).toHaveText("Kitap Kulübü");

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "CSV İndir" }).click();
  const rows = readCsv(readFileSync(await (await download).path()));
  expect(rows.map((row) => row.Gösterim)).toEqual(["200", "9000"]);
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
  await expectTotals(advertiser, { Gösterim: "1.500", Tıklama: "25", "Tıklama oranı": "%1,67" });
  expect(await tableOf(advertiser, "API (doğrulanmamış)")).toEqual([["Toplam", "77", "6"]]);
  expect(referers.filter((referer) => referer.includes("/rapor/"))).toEqual([]);

  await page.getByRole("link", { name: "Bağlantıyı İptal Et" }).click();
  await page.getByRole("button", { name: "Bağlantıyı İptal Et" }).click();
  await expect(page.getByText("Bağlantı iptal edildi")).toBeVisible();
  await expect(page).toHaveURL("/admin/dashboard?adFilter=active");
  await advertiser.getByRole("link", { name: "Son 7 gün" }).click();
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
  await page.goto(`/admin/reports?${MARCH_RANGE}`);
  await hydrated(page);
  const card = page.getByRole("region", { name: "Gösterim", exact: true });
  await expect(card).toContainText("En yüksek, 01.03.2026: 1.200");
  const { width } = await card.getByRole("img").boundingBox();
  await card.getByRole("img").tap({ position: { x: width - 5, y: 40 } });
  await expect(card).toContainText("10.03.2026: 500");
  await page.getByText("Grafiklerdeki sayılar").click();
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
