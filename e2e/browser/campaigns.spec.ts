import { expect, expectAccessible, test } from "../support/browser.js";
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
  await field("Oyun altı").uncheck();
  await page.getByRole("radio", { name: "Belli sayıda gösterim" }).check();
  await expect(field("Pay (%)")).toBeHidden();
  await field("Gösterim hedefi").fill("30.000");
  await field("Ücret (TL)").fill("7.500");
  await button("Kampanyayı Ekle").click();
  await expect(page.getByRole("alert")).toContainText("Reklamveren gerekli");
  await expectSound();
  await field("Reklamveren").fill("Kahve Durağı");
  await button("Kampanyayı Ekle").click();
  await expect(page.getByRole("region", { name: "Yayın durumu" })).toContainText(
    /Ana sayfa üstü, Oyun üstüÜcret7\.500,00 TL/,
  );

  await link("Resim Yükle").click();
  await field("Hedef URL").fill("https://example.com/bahar");
  await field("Resimler").setInputFiles([await file("afiş.png", 686, 240), await file("dik.png", 200, 400)]);
  await button("Yükle").click();
  await expect(page.getByRole("dialog")).toContainText("dik.png (200x400) eklendi, ama gösterilmeyecek");
  await link("Kapat").click();
  await link("Sil: dik").click();
  await button("Sil").click();
  await expect(page.getByRole("region", { name: "Reklamlar" }).getByRole("listitem")).toHaveText([
    /afiş Yayında/,
  ]);
  await button("Duraklat").click();
  await expect(page.getByText("Kampanyası duraklatıldı")).toBeVisible();
  await button("Sürdür").click();
  await expect(button("Duraklat")).toBeVisible();
  await expectSound();

  await link("Reklamveren Bağlantısı").click();
  await button("Bağlantı Oluştur").click();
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
