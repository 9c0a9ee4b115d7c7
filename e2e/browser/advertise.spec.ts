import { ADVERTISE_TAB, publish, seedTraffic } from "../support/advertise.js";
import { DESKTOP, expect, expectAccessible, hydrated, signIn, test } from "../support/browser.js";
import { overflowing } from "../support/panel.js";

test.use({ settings: { FAKE_NOW: "2027-04-10T12:00:00+03:00" } });

const slotsHeading = (page) => page.getByRole("heading", { name: "Reklam Alanları" });

test("an empty banner and the footer lead to the page, which fits 320 px", async ({ page, makara }) => {
  seedTraffic(makara, "2027-04-10");
  await publish(makara, {
    advertiseContact: `${"uzun".repeat(20)}@example.com`,
    advertiseArticle: "Merhaba",
  });
  await page.setViewportSize({ width: 320, height: 568 });
  await page.goto("/");
  await hydrated(page);
  const banner = page.getByText("Reklam bulunamadı").locator("..");
  expect((await banner.boundingBox()).height).toBe(120);
  await banner.getByRole("link", { name: "Buraya Reklam Verin" }).tap();
  await expect(slotsHeading(page)).toBeVisible();
  expect(await overflowing(page)).toEqual([]);
  await expectAccessible(page);

  await page.goBack();
  await expect(banner).toBeVisible();
  await publish(makara, { hasAdvertisePage: [] });
  await page.getByRole("contentinfo").getByRole("link", { name: "Reklam Ver" }).tap();
  await expect(page.getByRole("heading", { name: "Bunları Oynayabilirsiniz" })).toBeVisible();
  await expect(page.getByRole("contentinfo")).toContainText("18+");
});

test.describe("on a desktop without scripts", () => {
  test.use({ ...DESKTOP, javaScriptEnabled: false });

  test("an owner publishes the page, which opens without the gate and prints on two sheets", async ({
    page,
    makara,
  }) => {
    seedTraffic(makara, "2027-04-10");
    await signIn(page);
    await page.goto(ADVERTISE_TAB);
    await page.getByLabel("Reklam Ver sayfasını yayınla").check();
    await page.getByLabel("Reklam İçin İletişim").fill("reklam@example.com");
    await page.getByLabel("Tanıtım Yazısı").fill("**Her gün** binlerce oyuncu.");
    await page.getByRole("button", { name: "Kaydet" }).click();
    await expect(page.getByText("Sayfa kaydedildi; yayında")).toBeVisible();

    await page.goto(await page.getByRole("link", { name: "Sayfayı Aç" }).getAttribute("href"));
    await expect(slotsHeading(page)).toBeVisible();
    await expect(page.getByText("Her gün binlerce oyuncu.")).toBeVisible();
    await expect(page.getByRole("link", { name: "reklam@example.com" })).toBeVisible();
    expect(String(await page.pdf({ format: "A4" })).match(/\/Type \/Page\b/g)).toHaveLength(2);
    await page.getByRole("link", { name: "Sayım Kurallarının Tamamı" }).click();
    await expect(page.getByRole("heading", { name: "Sayım Kuralları" })).toBeVisible();
  });
});
