import { expect, hydrated, test } from "../support/browser.js";
import { choose, controlsOf, visitDashboard } from "../support/panel.js";
import { gridTiles, scrollToEnd, searchBox, translate } from "../support/portal.js";

test("the portal works under a translator", async ({ page, makara, standIns }) => {
  await makara.addAd(standIns.banner("Bozuk", { imageUrl: `${standIns.url}/gone.png` }));
  await page.goto("/");
  await hydrated(page);
  await translate(page);
  await scrollToEnd(page);
  await expect(gridTiles(page)).toHaveCount(18);
  for (const [term, told] of [
    ["bonanca", "0 oyun bulundu"],
    ["sugar", "2 oyun bulundu"],
  ]) {
    await searchBox(page).fill(term);
    await expect(page.getByText(told)).toBeVisible();
  }
  await gridTiles(page).first().tap();
  for (const name of [
    "Tam Ekran",
    "Tam Ekrandan Çık",
    "Paylaş",
    "Sorun mu var?",
    "Tekrar Dene",
    "Sorun mu var?",
    "Oyun Açılmıyor",
  ])
    await page.getByText(name, { exact: true }).tap();
  await expect(page.getByText("bildiriminiz site yöneticisine iletildi")).toBeVisible();
  for (const name of ["Sorumlu Oyun", "Gizlilik", "İletişim"]) {
    await page.getByRole("link", { name }).tap();
    await expect(page.getByRole("heading", { name })).toBeVisible();
  }
});

test("so does the panel, under one that ignores being asked to leave it alone", async ({ page, makara }) => {
  const { button, link, field, alert } = controlsOf(page);
  await visitDashboard(page, makara);
  await hydrated(page);
  await translate(page);
  await link("Reklam Ekle").tap();
  await button("Reklamı Ekle").tap();
  await expect(alert).toContainText("Reklam eklenemedi");
  await field("Reklam Adı").fill("Kahve");
  await field("Hedef URL").fill(makara.url);
  await button("Reklamı Ekle").tap();
  await expect(page.getByText("Reklam eklendi")).toBeVisible();
  await link("Raporlar").tap();
  await page.getByText("Son 30 Gün").first().tap();
  await link("Bugün").tap();
  await expect(page.locator("main summary")).toContainText("Bugün");
  await link("Aramalar").tap();
  await expect(link("Aramalar")).toHaveAttribute("aria-current");
  await choose(page, "Ayarlar");
  await button("Kaydet").tap();
  await expect(page.getByText("Ayarlar kaydedildi")).toBeVisible();
});
