import { expect, hydrated, test } from "../support/browser.js";
import { ADMIN } from "../support/makara.js";
import { controlsOf, overflowing, visitDashboard } from "../support/panel.js";
import { holdBack } from "../support/portal.js";
import { AI_TEXT, pngFile } from "../support/stand-ins.js";

test.use({ withAi: true, viewport: { width: 390, height: 664 } });

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with JavaScript" : "without JavaScript", () => {
    test.use({ javaScriptEnabled });
    test.beforeEach(async ({ page, makara }) => {
      await makara.addAd({});
      await visitDashboard(page, makara);
      if (javaScriptEnabled) await hydrated(page);
    });

    test("the picker, Back and the AI leave a game's form as it was typed", async ({ page, makara }) => {
      const { button, link, field, dialog } = controlsOf(page);
      async function openPicker() {
        await button("Oyun Seç").click();
        await expect(dialog("Oyun Seç")).toBeVisible();
      }
      await link("Oyun Ekle").click();
      await field("Oyun Adı").fill("Taslak");
      await field("Açıklama").fill("Kendi metnim");
      await field("Kendi kapağınızı yükleyin").setInputFiles(await pngFile());
      await openPicker();
      await page.goBack();
      await expect(field("Oyun Adı")).toHaveValue("Taslak");
      await expect(field("Açıklama")).toHaveValue("Kendi metnim");

      await openPicker();
      await link("Sonraki sayfa").last().click();
      await expect(dialog("Oyun Seç")).toContainText("Sayfa 2 / 94");
      await dialog("Oyun Seç").getByRole("listitem").first().getByRole("link").click();
      await expect(field("Iframe URL")).toHaveValue(/gameSymbol/);
      await field("Oyun Adı").fill("Kendi adım");
      await openPicker();
      await page.goBack();
      await expect(field("Oyun Adı")).toHaveValue("Kendi adım");

      for (let times = 0; times < 2; times++) {
        await Promise.all([
          page.waitForResponse((response) => response.request().method() === "POST"),
          button("AI ile Oluştur").click(),
        ]);
        await expect(field("Açıklama")).toHaveValue(AI_TEXT);
      }
      await button("Geri al").click();
      await expect(field("Açıklama")).toHaveValue("Kendi metnim");
      await button("Oyunu Ekle").click();
      await expect(page.getByText("Oyun eklendi")).toBeVisible();
      expect((await makara.call("GET", "/api/games")).body.data[0]).toMatchObject({
        title: "Kendi adım",
        description: "Kendi metnim",
        coverUrl: expect.stringContaining("/uploads/"),
      });
    });

    test("after a save, Back opens neither picker nor form, and the saved ad is in view", async ({
      page,
    }) => {
      const { button, link, field, region } = controlsOf(page);
      await link("Oyun Ekle").click();
      await button("Oyun Seç").click();
      await link("3 Buzzing Wilds").click();
      await button("Oyunu Ekle").click();
      await expect(page.getByText("Oyun eklendi")).toBeVisible();
      for (let steps = 0; steps < 2; steps++) {
        await page.goBack();
        await expect(page).toHaveURL(/dashboard(#games)?$/);
        await expect(page.getByRole("dialog")).toHaveCount(0);
      }

      await link("Düzenle: Kahve").click();
      await field("Ağırlık").fill("3");
      await button("Reklamı Güncelle").click();
      await expect(page.getByText("Reklam güncellendi")).toBeVisible();
      await expect(region("Reklamlar").getByRole("rowheader")).toBeInViewport();

      const tick = page.getByRole("checkbox").first();
      await tick.check();
      await button("Gizle").click();
      await expect(page.getByText("1 oyun gizlendi")).toBeVisible();
      await expect(tick).not.toBeChecked();
    });

    test("a password, refused or changed, leaves the settings that aren't saved yet", async ({ page }) => {
      const { button, link, alert } = controlsOf(page);
      async function changePassword(current) {
        await page.getByLabel("Mevcut şifre").fill(current);
        for (const input of await page.getByLabel("Yeni şifre").all()) await input.fill("yepyeni-şifre");
        await page.getByLabel("Yeni şifre (tekrar)").press("Enter");
      }
      await link("Ayarlar").click();
      await page.getByLabel("Site adı").fill("Şans Çarkı");
      await page.getByLabel("Logo dosyası").setInputFiles(await pngFile());
      await changePassword("yanlış");
      await expect(alert).toContainText("Mevcut şifre hatalı");
      await changePassword(ADMIN.password);
      await expect(page.getByText("Şifre değiştirildi")).toBeVisible();
      await button("Kaydet").click();
      await expect(page.getByText("Ayarlar kaydedildi")).toBeVisible();
      await page.goto("/");
      await expect(page.getByRole("img", { name: "Şans Çarkı" }).first()).toHaveAttribute(
        "src",
        /^\/uploads\//,
      );
    });
  });
}

test("a closed form, a search under way and a job's end are not lost sight of, at 320 px", async ({
  page,
  makara,
  standIns,
}) => {
  const { button, link, field, region } = controlsOf(page);
  await page.setViewportSize({ width: 320, height: 568 });
  await makara.addAd({});
  makara.sql("update ads set impressions = 987654321, clicks = 123456789");
  makara.sql("update games set plays = 987654321");
  await visitDashboard(page, makara);
  await hydrated(page);
  expect(await overflowing(page)).toEqual([]);
  const spilling = (boxes) =>
    boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent);
  expect(await page.locator("tbody td, dd").evaluateAll(spilling)).toEqual([]);

  await link("Reklam Ekle").click();
  await field("Reklam Adı").fill("Yarım");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.goBack();
  await expect(field("Reklam Adı")).toHaveValue("Yarım");
  await link("İptal").click();

  const release = await holdBack(page, "**/dashboard.data?q=wolf*");
  await page.getByLabel("Oyunlarda ara").fill("wolf");
  await link("Görüntülenme").click();
  release();
  await expect(region("Oyunlar")).toContainText("Toplam 1 oyun · Sıralama: Görüntülenme (artan)");

  standIns.ai.reply = "hang";
  await link("Toplu Oyun Ekle").click();
  await button("Başlat").click();
  await link("Kapat").click();
  await expect(page.getByText("Toplu Oyun Ekle sürüyor")).toBeVisible();
  await page.request.post("/admin/dashboard/job");
  await expect(page.getByText("Toplu Oyun Ekle sürüyor")).toHaveCount(0);
});
