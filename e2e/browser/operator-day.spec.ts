import { DESKTOP, expect, hydrated, signIn, test } from "../support/browser.js";
import { addCatalogueExcept } from "../support/catalogue.js";
import { choose, controlsOf } from "../support/panel.js";
import { AI_TEXT, picture } from "../support/stand-ins.js";

async function addGames({ page, makara, standIns }) {
  const { button, link, field, alert, dialog, toggle } = controlsOf(page);
  async function searchCatalogue(text) {
    await field("Katalogda ara").fill(text);
    await field("Katalogda ara").press("Enter");
  }
  await link("Oyun Ekle").click();
  await field("Açıklama").fill("Yarım kalan not");
  await toggle("Favori: Popüler Oyunlar'da göster").check();
  await button("Oyun Seç").click();

  await expect(dialog("Oyun Seç")).toContainText("Sayfa 1 / 112");
  await dialog("Oyun Seç").getByRole("link", { name: "Sonraki sayfa" }).click();
  await expect(dialog("Oyun Seç")).toContainText("Sayfa 2 / 112");
  await searchCatalogue("böyle oyun yok");
  await expect(page.getByText("Arama kriterlerine uygun oyun bulunamadı.")).toBeVisible();
  await searchCatalogue("WOLF GOLD");
  await expect(link("Wolf Gold Eklendi")).toBeVisible();
  await searchCatalogue("great rhino");
  await link("Great Rhino").click();

  await expect(field("Oyun Adı")).toHaveValue("Great Rhino");
  await expect(field("Açıklama")).toHaveValue("Yarım kalan not");
  await expect(link("Dene")).toHaveAttribute("href", /gameSymbol=\w+&lang=TR&cur=TRY&jurisdiction=99/);
  await button("AI ile Oluştur").click();
  await expect(field("Açıklama")).toHaveValue(AI_TEXT);
  await field("Iframe URL").fill("adres değil");
  await button("Oyunu Ekle").click();
  await expect(alert).toContainText("Oyun eklenemedi");
  await expect(field("Iframe URL")).toHaveAccessibleDescription(/geçerli bir adres olmalı/);
  await field("Iframe URL").fill(`${standIns.url}/game`);
  await field("Iframe URL").press("Enter");
  await expect(page.getByText("Oyun eklendi")).toBeVisible();

  const [added] = (await makara.call("GET", "/api/games")).body.data;
  expect(added).toMatchObject({ title: "Great Rhino", description: AI_TEXT, isFavorite: true });
}

async function tendGames({ page, makara }) {
  const { button, link, field, toggle, region, dialog } = controlsOf(page);
  const games = region("Oyunlar");
  const select = (title) => page.getByRole("checkbox", { name: `Seç: ${title}`, exact: true }).check();
  await games.getByRole("link", { name: "5", exact: true }).click();
  await expect(games).toContainText("Sayfa 5 / 5");
  for (const note of ["Görüntülenme (artan)", "Görüntülenme (azalan)", "en yeni önce"]) {
    await link("Görüntülenme").click();
    await expect(games).toContainText(`Sıralama: ${note}`);
    await expect(games).toContainText("Sayfa 1 / 5");
  }

  await page.getByLabel("Oyunlarda ara").fill("sugar");
  await page.getByLabel("Oyunlarda ara").press("Enter");
  await expect(games).toContainText("Toplam 2 oyun");
  await toggle("Favori: Sugar Rush").click();
  await expect(toggle("Favori: Sugar Rush")).not.toBeChecked();
  await link("Düzenle: Sugar Rush").click();
  await field("Oyun Adı").fill("Sugar Şöleni");
  await button("Oyun Seç").click();
  await dialog("Oyun Seç").getByRole("link", { name: "Pencereyi kapat" }).click();
  await button("Oyunu Güncelle").click();
  await expect(page.getByText("Oyun güncellendi")).toBeVisible();
  await expect(games.getByRole("rowheader")).toHaveText(["Sugar Şöleni", "Sugar Rush 1000"]);

  await select("Sugar Şöleni");
  await select("Sugar Rush 1000");
  await button("Gizle").click();
  await expect(toggle("Gizli: Sugar Rush 1000")).toBeChecked();
  expect((await makara.call("GET", "/api/games")).text).not.toContain("Sugar");
  await select("Sugar Şöleni");
  await select("Sugar Rush 1000");
  await button("Sil").click();
  await expect(dialog("Oyunları Sil")).toContainText("Bu 2 oyunu silmek istediğinize emin misiniz?");
  await dialog("Oyunları Sil").getByRole("button", { name: "Sil" }).click();
  await expect(games).toContainText('"sugar" aramasına uyan oyun yok');

  await button("Gizle: Wolf Gold").click();
  await expect(page.getByText("1 oyun gizlendi")).toBeVisible();
  await button("Bildirimleri Sil: Fruit Party").click();
  await expect(page.getByText("Bildirimler silindi")).toBeVisible();
  await expect(region("Dikkat")).toHaveCount(0);
  await link("Dashboard").click();
  await expect(page.getByLabel("Oyunlarda ara")).toHaveValue("");
  await link("Sil: Great Rhino").click();
  await expect(page.getByText("Bu oyunu silmek istediğinize emin misiniz?")).toBeVisible();
  await button("Sil").click();
  await expect(games).toContainText("Toplam 22 oyun");
}

async function runAd({ page, makara, standIns }, { javaScriptEnabled }) {
  const { button, link, field, toggle, region } = controlsOf(page);
  const ads = region("Reklamlar");
  await link("Reklam Ekle").click();
  await field("Reklam Adı").fill("Kitap Kulübü");
  await expect(toggle("Splash reklamı olarak işaretle")).toBeHidden();
  await field("Türü").selectOption("square");
  await toggle("Splash reklamı olarak işaretle").check();
  await page.getByText("Tarihler, Ağırlık ve Sınır").click();
  await field("Bitiş").fill("2099-12-31");
  const buffer = await picture(1500, 840).png().toBuffer();
  await field("Resim Yükle").setInputFiles({ name: "kitap.png", mimeType: "image/png", buffer });
  await button("Reklamı Ekle").click();

  await expect(field("Hedef URL")).toHaveAccessibleDescription(/^Hedef URL gerekli/);
  await expect(field("Resim URL")).toHaveValue(/^\/uploads\//);
  await expect(page.getByAltText("Reklam önizlemesi")).toHaveJSProperty("naturalWidth", 750);
  const imageUrl = await field("Resim URL").inputValue();
  await field("Hedef URL").fill(`${standIns.url}/landing`);
  await button("Reklamı Ekle").click();
  await expect(ads).toContainText(/Kitap Kulübü Yayında.*Oyun Splash · Son gün 31\.12\.2099/);
  expect((await makara.call("GET", "/api/ads/home-splash")).body.data).toMatchObject({ imageUrl });

  await page.getByLabel("Filtre").selectOption({ label: "Splash" });
  if (!javaScriptEnabled) await button("Filtrele").click();
  await expect(page).toHaveURL(/adFilter=splash/);
  await toggle("Aktif: Kitap Kulübü").click();
  await expect(ads).toContainText("Kapalı");
  await expect(toggle("Aktif: Kitap Kulübü")).toBeInViewport();
  await link("Düzenle: Kitap Kulübü").click();
  await field("Ağırlık").fill("5");
  await button("Reklamı Güncelle").click();
  await expect(page.getByText("Reklam güncellendi")).toBeVisible();
  await toggle("Splash: Kitap Kulübü").click();
  await expect(ads).toContainText("Seçilen filtreye uygun reklam bulunamadı");
  expect((await makara.admin("GET", "/api/ads")).body.data).toMatchObject([
    { weight: 5, isActive: false, isSplash: false },
  ]);

  await link("Dashboard").click();
  await link("Sil: Kitap Kulübü").click();
  await expect(page.getByText("Bu reklamı silmek istediğinize emin misiniz?")).toBeVisible();
  await button("Sil").click();
  await expect(ads).toContainText("Henüz reklam eklenmemiş");
}

async function addCatalogue({ page, makara, standIns }) {
  addCatalogueExcept(makara, 5);
  const { button, link, region } = controlsOf(page);
  // The first two take long enough that the dialog has to refresh itself, and the rest take no time.
  standIns.ai.replies.push("ok", "quota");
  await link("Toplu Oyun Ekle").click();
  await expect(page.getByRole("dialog")).toContainText("zaman alabilir");
  await button("Başlat").click();
  await expect(page.getByRole("log")).toContainText("İşlem tamamlandı", { timeout: 45_000 });
  await expect(page.getByRole("dialog")).toContainText("Eklenen5Atlanan663Hata1");
  await link("Kapat").click();
  await expect(region("Oyunlar")).toContainText("Sayfa 1 / 134");
}

const WAYS = [
  { name: "on a phone with an ad blocker", options: { javaScriptEnabled: true } },
  { name: "on a laptop without JavaScript", options: { ...DESKTOP, javaScriptEnabled: false } },
];

for (const { name, options } of WAYS) {
  test.describe(name, () => {
    test.use({ ...options, withAi: true });

    test("the operator's whole day", async ({ page, makara, standIns }) => {
      test.slow();
      const blocked = [];
      await page.route(
        ({ pathname }) => /\/ads[/-]/i.test(pathname),
        (route) => blocked.push(route.request().url()) && route.abort(),
      );
      makara.sql("update games set broken_reports = 3 where title in ('Wolf Gold', 'Fruit Party')");
      await page.goto("/admin/dashboard");
      await expect(page.getByRole("heading", { name: "Admin Girişi" })).toBeVisible();
      await signIn(page);
      if (options.javaScriptEnabled) await hydrated(page);
      let pageLoads = 0;
      page.on("request", (request) => (pageLoads += Number(request.isNavigationRequest())));

      for (const part of [addGames, tendGames, runAd, addCatalogue])
        await test.step(part.name, () => part({ page, makara, standIns }, options));

      await choose(page, "Çıkış Yap");
      await expect(page).toHaveURL("/admin/login");
      expect(pageLoads === 0).toBe(options.javaScriptEnabled);
      expect(blocked).toEqual([]);
    });
  });
}
