import { expect, expectAccessible, hydrated, signIn, test } from "../support/browser.js";
import { controlsOf, overflowing } from "../support/panel.js";
import { AI_KEY, AI_TEXT, pngFile } from "../support/stand-ins.js";

test.use({ viewport: { width: 320, height: 568 } });

test("an owner goes from the launch list to the AI service, the brand and a search's nickname", async ({
  page,
  makara,
  standIns,
}) => {
  const { button, link, field, region } = controlsOf(page);
  async function check() {
    await hydrated(page);
    await expectAccessible(page);
    // That table has six columns, and scrolls in its own box.
    expect((await overflowing(page)).filter((name) => name !== "Günler")).toEqual([]);
  }

  await signIn(page);
  await page.getByText("Oyun sağlayıcısından izin alın").click();
  await check();
  await button("İzni Aldım").click();
  await expect(page.getByText("Açılış Listesi (1/10)")).toBeVisible();
  await link("Site adını ve iletişim bilgisini yazın").click();

  await link("Yapay Zekâ").click();
  await page.getByLabel("API Anahtarı").fill(AI_KEY);
  await page.getByLabel("Servis Adresi").fill(`${standIns.url}/v1`);
  await button("Dene").click();
  await expect(region("Yapay Zekâ")).toContainText(AI_TEXT);
  await check();
  await button("Kaydet").click();
  await expect(page.getByText("Açık; açıklamaları")).toBeVisible();
  await link("Anahtarı Sil").click();
  await button("Sil").click();
  await expect(page.getByText("Kapalı. Oyun açıklamalarını")).toBeVisible();

  await link("Simge ve Renk").click();
  await page.getByLabel("Vurgu Rengi").fill("#0000ff");
  await page.getByLabel("Kare Simge").setInputFiles(await pngFile());
  await check();
  await button("Kaydet").click();
  await expect(page.getByText("Simge ve renk kaydedildi")).toBeVisible();
  await expect(button("Kaydet")).toHaveCSS("background-color", "rgb(0, 0, 255)");

  for (const query of ["search=kurtadam", `missing=/${"uzun".repeat(60)}`, "visit&page=/&utm_campaign=mart"])
    await makara.call("POST", `/tally?${query}`);
  await link("Raporlar").click();
  await link("Sonuçsuz").click();
  await expect(link("Takma Ad Yap: kurtadam")).toBeVisible();
  await check();
  await link("Takma Ad Yap: kurtadam").click();
  await field("Oyun").fill("Wolf Gold");
  await check();
  await button("Takma Adı Ekle").click();
  await expect(page.getByText("Artık bulunuyor")).toBeVisible();

  await page.goto("/?q=kurtadam");
  await expect(page.getByText("1 oyun bulundu")).toBeVisible();
  await expect(page.locator("header [data-mark]")).toHaveCSS("background-image", /simge\/96-/);
  await check();
});
