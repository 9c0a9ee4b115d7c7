import { expect, expectAccessible, hydrated, test } from "../support/browser.js";
import { controlsOf, overflowing, visitDashboard } from "../support/panel.js";
import { picture } from "../support/stand-ins.js";

test.use({
  settings: { STARTER_GAMES: "0", FAKE_NOW: "2027-04-01T12:00:00+03:00" },
  viewport: { width: 320, height: 664 },
});

const file = async (name, width, height) => ({
  name,
  mimeType: "image/png",
  buffer: await picture(width, height).png().toBuffer(),
});

test("an operator sells a month, proves it, and copies it for the next", async ({ page, makara }) => {
  const { link, button, field } = controlsOf(page);
  async function expectSound() {
    expect(await overflowing(page)).toEqual([]);
    await expectAccessible(page);
  }
  await visitDashboard(page, makara);
  await link("Kampanyalar").click();
  await link("Kampanya Ekle").click();
  await field("Kampanya Adı").fill("Bahar");
  await field("Oyun Altı").uncheck();
  await field("Anlaşma Türü").selectOption("Gösterim Sayısı");
  await expect(field("Pay (%)")).toBeHidden();
  await field("Gösterim Hedefi").fill("30.000");
  await field("Ücret (TL)").fill("7.500");
  await button("Kampanyayı Ekle").click();
  await expect(page.getByRole("alert")).toContainText("Reklamveren gerekli");
  await expectSound();
  await field("Reklamveren").fill("Kahve Durağı");
  await button("Kampanyayı Ekle").click();

  await field("Hedef URL").fill("https://example.com/bahar");
  await field("Resimler").setInputFiles([await file("afiş.png", 686, 240), await file("dik.png", 200, 400)]);
  await button("Ekle").click();
  await expect(page.getByRole("dialog")).toContainText("dik.png (200x400) eklendi, ama gösterilmeyecek");
  await link("Kapat").click();
  await expect(page.getByRole("region", { name: "Yayın Durumu" })).toContainText(
    /Ana Sayfa Üstü, Oyun ÜstüÜcret7\.500,00 TL/,
  );
  await link("Sil: dik").click();
  await button("Sil").click();
  await expect(page.getByRole("region", { name: "Reklamlar" }).getByRole("listitem")).toHaveText([
    /afiş Yayında/,
  ]);
  await page.getByText("Diğer İşlemler").click();
  await button("Duraklat").click();
  await expect(page.getByText("Kampanyası duraklatıldı")).toBeVisible();
  await button("Sürdür").click();
  await expect(button("Duraklat")).toBeVisible();
  await expectSound();

  await button("Reklamveren Bağlantısı").click();
  const proof = await field("Bağlantı").inputValue();
  await link("Pencereyi kapat").click();
  await link("Yenile").click();
  await button("Yeni Dönemi Ekle").click();
  await expect(page.getByText("01.05.2027 – 31.05.2027")).toBeVisible();
  await expect(page.getByRole("region", { name: "Reklamlar" })).toContainText("afiş Planlandı");
  await link("Kampanyalar").click();
  await button("Ödendi Yap: Bahar").click();
  await expect(page.getByRole("region", { name: "Ödenmeyenler" })).toContainText(
    /^(?!.*Bahar).*Kahve Durağı Mayıs 2027/,
  );
  await expectSound();

  await page.goto(proof);
  await expect(page.getByRole("heading", { name: "Bahar" })).toBeVisible();
  await link("01.05.2027 – 31.05.2027").click();
  await expect(page.getByRole("heading", { name: "Kahve Durağı Mayıs 2027" })).toBeVisible();
  await expectSound();
  await page.emulateMedia({ media: "print" });
  await expect(link("CSV İndir")).toBeHidden();
  await expect(page.getByRole("table", { name: "Günler" })).toBeVisible();
});

test("the answers are on a phone's first screen, and an ad's own terms show only when they matter", async ({
  page,
  makara,
}) => {
  const { link, button, field, region } = controlsOf(page);
  async function expectFirstScreen(...parts) {
    for (const part of parts) await expect(part).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);
  }
  const terms = {
    name: "Bahar",
    advertiser: "Kahve Durağı",
    startsAt: "2027-03-05T00:00:00+03:00",
    endsAt: "2027-04-05T00:00:00+03:00",
    slots: ["home"],
    sharePercent: 50,
    price: 7500,
  };
  const { _id } = (await makara.admin("POST", "/api/campaigns", terms)).body.data;
  await makara.addAd({ name: "Afiş", campaignId: _id });
  await page.setViewportSize({ width: 390, height: 664 });
  await visitDashboard(page, makara);
  await page.goto("/admin/campaigns");
  await hydrated(page);
  await expectFirstScreen(
    page.getByText("Ödenmeyen7.500,00 TL"),
    region("Güncel Kampanyalar"),
    link("Yenile: Bahar"),
  );
  await link("Kampanya Ekle").click();
  await expectFirstScreen(...["Reklamveren", "Bitiş", "Pay (%)", "Ücret (TL)", "Ana Sayfa Üstü"].map(field));
  await link("İptal").click();
  await region("Güncel Kampanyalar").getByRole("link", { name: "Bahar", exact: true }).click();
  await expectFirstScreen(link("Yenile"), region("Yayın Durumu"), link("Reklam Ekle"));

  const fold = page.getByText("Tarihler, Ağırlık ve Sınır");
  await link("Düzenle: Afiş").click();
  await expect(fold).toBeVisible();
  await expect(field("Ağırlık")).toBeHidden();
  await fold.click();
  await field("Ağırlık").fill("500");
  await fold.click();
  await button("Reklamı Güncelle").click();
  await expect(field("Ağırlık")).toBeFocused();
  await field("Ağırlık").fill("3");
  await button("Reklamı Güncelle").click();
  await link("Düzenle: Afiş").click();
  await expect(field("Ağırlık")).toBeVisible();
  await expectAccessible(page);
});
